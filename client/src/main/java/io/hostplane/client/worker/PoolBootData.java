package io.hostplane.client.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.contract.BootGrant;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.Names;
import io.hostplane.api.contract.PoolRecord;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.NodePoolStatus;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.connection.TypedResources;
import io.hostplane.pki.Sha256;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A NodePool, and the boot data that the services have written for it. Each method throws a {@link ClientException} that says what is
 * missing.
 *
 * @param namespace the control plane namespace
 */
public record PoolBootData(KubernetesClient client, NodePool resource, Flavour flavour, String namespace) {

    public static PoolBootData find(Management management, Management.Name id) {
        KubernetesClient client = management.client();
        String namespace = id.namespace();
        String name = id.name();
        NodePool pool =
                TypedResources.get(client, NodePool.class, namespace, name).orElse(null);
        if (pool == null) {
            throw new ClientException(
                    "There is no NodePool %s/%s. 'kubectl get nodepools -A' lists them, and -n names the namespace."
                            .formatted(namespace, name));
        }
        HostedCluster cluster = TypedResources.get(
                        client, HostedCluster.class, namespace, pool.getSpec().clusterName())
                .orElse(null);
        if (cluster == null) {
            throw new ClientException("%s has spec.clusterName %s, and there is no such HostedCluster."
                    .formatted(Metadata.describe(pool), pool.getSpec().clusterName()));
        }
        return new PoolBootData(client, pool, Flavour.of(cluster), Names.controlPlaneNamespace(cluster));
    }

    void requireKubernetes(String what) {
        if (flavour != Flavour.KUBERNETES) {
            throw new ClientException("%s is for Kubernetes clusters, and %s is an OpenShift cluster's."
                    .formatted(what, Metadata.describe(resource)));
        }
    }

    /** Returns the Ignition config with which a machine fetches the pool's current boot configuration. */
    String userData() {
        String hash = flavour == Flavour.KUBERNETES
                ? readable(() -> PoolRecord.read(record()).hash())
                : Metadata.annotation(resource, BootNames.CURRENT_HASH).orElseThrow(() -> notYet("user data"));
        return secret(BootNames.userDataSecret(name(), hash))
                .filter(this::isOwn)
                .map(secret -> secret.getData().get(BootNames.USER_DATA_KEY))
                .map(value -> new String(Base64.getDecoder().decode(value), UTF_8))
                .orElseThrow(() -> notYet("user data"));
    }

    /** Returns the kubelet's version in the current boot configuration. That differs from the spec's if the spec was refused. */
    String kubeletVersion() {
        return secret(BootNames.tokenSecret(
                        name(), readable(() -> PoolRecord.read(record()).hash())))
                .filter(this::isOwn)
                .map(secret -> secret.getData().get(BootNames.CONFIG_KEY))
                .map(config -> readable(
                                () -> WorkerConfig.decode(Base64.getDecoder().decode(config)))
                        .version())
                .orElseThrow(() -> notYet("valid configuration"));
    }

    /** Creates a token that fetches the pool's boot configuration until the given time. The token is deleted with the pool. */
    String grant(Instant until) {
        ConfigMap record = record();
        String token = UUID.randomUUID().toString();
        Secret grant = new BootGrant(name(), Sha256.of(token), until.toString()).toSecret(namespace);
        grant.addOwnerReference(record);
        client.resource(grant).create();
        return token;
    }

    BootstrapToken bootstrapToken(Instant now) {
        record();
        return secret(BootstrapToken.secret(name()))
                .map(stored -> readable(() -> BootstrapToken.read(stored)))
                .filter(token -> token.expires().isAfter(now))
                .orElseThrow(() -> new ClientException(
                        "%s has no valid bootstrap token. The HostedCluster's condition GuestConfigured says why."
                                .formatted(Metadata.describe(resource))));
    }

    private ConfigMap record() {
        return Optional.ofNullable(client.configMaps()
                        .inNamespace(namespace)
                        .withName(PoolRecord.configMap(name()))
                        .get())
                .filter(this::isOwn)
                .orElseThrow(() -> notYet("valid configuration"));
    }

    private Optional<Secret> secret(String name) {
        return Optional.ofNullable(
                client.secrets().inNamespace(namespace).withName(name).get());
    }

    /** Checks the owner, because the names of two clusters can lead to the same control plane namespace. */
    private boolean isOwn(HasMetadata object) {
        return Metadata.annotation(object, Metadata.OWNER).equals(Optional.of(Metadata.key(resource)));
    }

    private String name() {
        return resource.getMetadata().getName();
    }

    private ClientException notYet(String what) {
        String cause =
                Optional.ofNullable(resource.getStatus()).map(NodePoolStatus::conditions).orElse(List.of()).stream()
                        .filter(condition -> condition.type().equals(PoolConditions.READY))
                        .flatMap(condition -> Stream.ofNullable(condition.message()))
                        .findFirst()
                        .orElse("Is hosted-cluster-service running?");
        return new ClientException("%s has no %s yet. %s".formatted(Metadata.describe(resource), what, cause));
    }

    static <T> T readable(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (IllegalArgumentException e) {
            throw new ClientException(requireNonNull(e.getMessage()), e);
        }
    }
}
