package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.datastore.ExternalEtcd;
import io.hostplane.controlplane.datastore.ManagedEtcd;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.pki.Credential;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.support.network.Destinations;
import io.hostplane.support.network.EgressPolicy;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/**
 * How a background job reaches a cluster's keys in etcd.
 *
 * @param prefix the prefix of the keys, with a final slash
 * @param urls the URLs of the members, the ready ones first
 * @param guard which addresses each URL may lead to; empty for a managed etcd, whose URLs are ours
 */
record EtcdAccess(
        String prefix,
        List<String> urls,
        Optional<BiPredicate<String, InetSocketAddress>> guard,
        String authority,
        String certificate,
        String key) {

    /** Throws a {@link Problem} if the client's Secrets are missing. */
    static EtcdAccess of(OperationContext context) {
        return ExternalEtcd.of(context.controlPlane())
                .map(etcd -> unmanaged(
                        context.applier(), context.controlPlane(), etcd, context.deployer(), context.destinations()))
                .orElseGet(() -> new EtcdAccess(
                        "/registry/",
                        context.deployer().etcd().members().stream()
                                .sorted(Comparator.comparing(member -> !member.ready()))
                                .map(EtcdStorage.Member::clientUrl)
                                .toList(),
                        Optional.empty(),
                        text(context, Authority.ETCD.certificate()),
                        text(context, ManagedEtcd.CLIENT_CERTIFICATE),
                        text(context, ManagedEtcd.CLIENT_KEY)));
    }

    EtcdClient client(String url, Runnable fence) {
        Credential client = Credential.read(certificate, key);
        return guard.map(permitted ->
                        EtcdClient.of(url, authority, client, fence).onlyAt(server -> permitted.test(url, server)))
                .orElseGet(() -> EtcdClient.ofPod(url, authority, client, fence));
    }

    boolean managed() {
        return guard.isEmpty();
    }

    /** Returns a client of a member that has a quorum. It blocks, and throws a {@link Problem} if there is none. */
    EtcdClient connect(Runnable fence) {
        Problems problems = new Problems();
        for (String url : urls) {
            EtcdClient client = client(url, fence);
            if (problems.attempt(client::revision).isPresent()) {
                return client;
            }
        }
        throw problems.combined().orElse(new Problem(Reasons.ETCD_UNREACHABLE, "No member of etcd runs."));
    }

    /** Reads the cluster's keys, without their prefix. */
    void scan(EtcdClient client, long revision, Consumer<EtcdClient.Entry> reader) {
        int length = prefix.getBytes(UTF_8).length;
        client.scan(
                prefix,
                revision,
                entry -> reader.accept(new EtcdClient.Entry(
                        Arrays.copyOfRange(entry.key(), length, entry.key().length), entry.value(), entry.leased())));
    }

    @Override
    public String toString() {
        return urls.toString();
    }

    /** Takes the credentials from the user's own Secret, since a new cluster has no copy of it yet. */
    static EtcdAccess unmanaged(
            Applier applier,
            HostedControlPlane controlPlane,
            ExternalEtcd etcd,
            ControlPlaneDeployer deployer,
            Destinations destinations) {
        String namespace = controlPlane.getMetadata().getNamespace();
        List<String> kept = EgressPolicy.keptEtcdEndpoints(controlPlane, deployer.egressPolicy());
        Map<String, String> client = UserKeys.etcdClient(applier.find(Secret.class, namespace, etcd.clientSecret())
                .orElseThrow(() -> missing(namespace, etcd.clientSecret())));
        return new EtcdAccess(
                etcd.prefix() + "/",
                etcd.endpoints(),
                Optional.of((url, server) -> destinations.permitsEtcd(server, kept.contains(url))),
                requireNonNull(client.get(Names.ETCD_CLIENT_CA)),
                requireNonNull(client.get(Names.ETCD_CLIENT_CERTIFICATE)),
                requireNonNull(client.get(Names.ETCD_CLIENT_KEY)));
    }

    private static Problem missing(String namespace, String secret) {
        return new Problem(
                Reasons.ETCD_UNREACHABLE,
                "Secret %s/%s, with which etcd is asked, is missing.".formatted(namespace, secret));
    }

    private static String text(OperationContext context, SecretFile file) {
        return context.applier()
                .cached(Secret.class, context.namespace(), file.secret())
                .flatMap(secret -> Secrets.text(secret, file.entry()))
                .orElseThrow(() -> missing(context.namespace(), file.secret()));
    }
}
