package io.hostplane.controlplane.reconciler;

import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.configuration.Additions;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.operation.handler.RolledOut;
import io.hostplane.controlplane.secret.Addresses;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a reconciliation has handed to the runtime.
 *
 * @param complete whether the objects of earlier reconciliations are out of use, and can be pruned
 */
record Rollout(
        Settings settings,
        List<Component> components,
        boolean inContainers,
        Addresses addresses,
        ControlPlaneSecrets secrets,
        boolean complete) {

    RolledOut forOperations() {
        return new RolledOut(settings, secrets, addresses.internal());
    }

    Optional<KeyReference> customKubeconfig() {
        SecretFile file = Leaf.CUSTOM_ADMIN.kubeconfig();
        return settings.configuration().dnsName().isPresent()
                ? Optional.of(new KeyReference(file.secret(), file.entry()))
                : Optional.empty();
    }

    Optional<String> adviceFor(String component) {
        return components.stream()
                .filter(it -> it.name().equals(component))
                .findFirst()
                .flatMap(Component::advice);
    }

    /** Returns the additions that have no effect, because the cluster lacks their component or the runtime has no containers. */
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
