package io.hostplane.controlplane.datastore;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An etcd that the user runs, perhaps for many clusters. The API calls it unmanaged. */
public record ExternalEtcd(String namespace, HostedControlPlaneSpec spec, Etcd.Unmanaged etcd) implements Datastore {
    /** The API server's copy of the user's client credentials. */
    private static final String CREDENTIALS = "kas-unmanaged-etcd-crt";

    /** Returns the validated datastore, or nothing if the cluster's etcd is managed. */
    public static Optional<ExternalEtcd> of(HostedControlPlane controlPlane) {
        Datastore datastore = Datastore.of(controlPlane);
        datastore.validate();
        return datastore instanceof ExternalEtcd external ? Optional.of(external) : Optional.empty();
    }

    public List<String> endpoints() {
        return Specs.etcdEndpoints(etcd);
    }

    public String clientSecret() {
        return etcd.tls().clientSecret().name();
    }

    /** The prefix of this cluster's keys. It holds the cluster ID, so a new cluster with an old name gets another prefix. */
    public String prefix() {
        return "/hostplane/%s/%s".formatted(namespace, Specs.clusterId(spec));
    }

    @Override
    public void validate() {
        String id = Specs.clusterId(spec);
        if (!id.matches("[A-Za-z0-9][-.A-Za-z0-9]*")) {
            throw Problem.invalid(
                    "spec.clusterID (%s) becomes part of the cluster's keys in etcd. Create the cluster with a UUID there, or without one."
                            .formatted(id));
        }
        // Parsing refuses a malformed endpoint.
        endpoints();
    }

    @Override
    public boolean isManaged() {
        return false;
    }

    @Override
    public Connection connection(EtcdLayout layout) {
        return new Connection(
                endpoints(),
                Optional.of(prefix()),
                new SecretFile(CREDENTIALS, Names.ETCD_CLIENT_CA),
                new SecretFile(CREDENTIALS, Names.ETCD_CLIENT_CERTIFICATE),
                new SecretFile(CREDENTIALS, Names.ETCD_CLIENT_KEY));
    }

    @Override
    public List<String> externalHosts() {
        return endpoints().stream()
                .map(url -> url.substring("https://".length()))
                .toList();
    }

    @Override
    public List<String> providedSecrets() {
        return List.of(clientSecret());
    }

    @Override
    public List<Secret> derivedSecrets(Function<String, Secret> provided) {
        return List.of(Secrets.of(namespace, CREDENTIALS, UserKeys.etcdClient(provided.apply(clientSecret()))));
    }
}
