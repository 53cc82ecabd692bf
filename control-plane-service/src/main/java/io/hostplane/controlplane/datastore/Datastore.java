package io.hostplane.controlplane.datastore;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.controlplane.configuration.SecretFile;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The database in which a cluster's API server stores its objects. */
public sealed interface Datastore permits ManagedEtcd, ExternalEtcd {
    /**
     * How the API server connects to the datastore.
     *
     * @param keyPrefix the prefix of the cluster's keys; empty for the API server's default
     */
    record Connection(
            List<String> servers,
            Optional<String> keyPrefix,
            SecretFile authority,
            SecretFile certificate,
            SecretFile key) {}

    /** Accepts any spec, even an unreadable one, because a cluster with invalid settings must still be observed and deleted. */
    static Datastore of(HostedControlPlane controlPlane) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        Etcd.Unmanaged unmanaged = spec == null ? null : spec.etcd().unmanaged();
        return unmanaged == null
                ? new ManagedEtcd()
                : new ExternalEtcd(controlPlane.getMetadata().getNamespace(), controlPlane.getSpec(), unmanaged);
    }

    /** Throws a {@code Problem} if the spec describes the datastore wrongly. */
    void validate();

    /** Whether Hostplane runs the datastore as a component, and owns its storage. */
    boolean isManaged();

    /** The argument says where the runtime puts the members of a managed etcd. */
    Connection connection(EtcdLayout layout);

    /** The servers outside the control plane, as {@code host:port}. The API server must reach them without a proxy. */
    List<String> externalHosts();

    /** The names of the user's Secrets that {@link #derivedSecrets} reads. */
    List<String> providedSecrets();

    /** The Secrets that the {@link #connection} needs, other than certificates that Hostplane issues. */
    List<Secret> derivedSecrets(Function<String, Secret> provided);
}
