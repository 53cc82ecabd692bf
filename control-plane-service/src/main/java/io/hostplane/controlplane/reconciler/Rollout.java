package io.hostplane.controlplane.reconciler;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.configuration.Additions;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.secret.Addresses;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a pass handed to the runtime.
 *
 * @param complete whether nothing that runs uses objects of earlier passes
 */
record Rollout(
        Settings settings,
        List<Component> components,
        boolean inContainers,
        Addresses addresses,
        ControlPlaneSecrets secrets,
        boolean complete) {

    Endpoint endpoint() {
        return addresses.published();
    }

    Instant renewAt() {
        return secrets.renewAt();
    }

    Instant expiresAt() {
        return secrets.expiresAt();
    }

    RolledOut forOperations() {
        return new RolledOut(settings, secrets, addresses.internal());
    }

    KubernetesVersion version() {
        return settings.version();
    }

    Optional<KeyReference> customKubeconfig() {
        SecretFile file = Leaf.CUSTOM_ADMIN.kubeconfig();
        return settings.configuration().dnsName().map(unused -> new KeyReference(file.secret(), file.entry()));
    }

    Optional<String> adviceFor(String component) {
        return components.stream()
                .filter(it -> it.name().equals(component))
                .findFirst()
                .flatMap(Component::advice);
    }

    /** What was added to a component that this cluster lacks, or has no meaning in its runtime. */
    Stream<String> ignoredAdditions() {
        List<String> running = components.stream()
                .flatMap(Component::programs)
                .map(Component::name)
                .toList();
        return settings.configuration().additions().entrySet().stream().flatMap(added -> {
            String entry = Additions.field(added.getKey());
            if (!running.contains(added.getKey())) {
                return Stream.of(entry);
            }
            return inContainers
                    ? Stream.empty()
                    : added.getValue().containerFields().map(field -> entry + "." + field);
        });
    }
}
