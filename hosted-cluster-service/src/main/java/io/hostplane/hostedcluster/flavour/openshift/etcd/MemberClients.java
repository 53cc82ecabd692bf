package io.hostplane.hostedcluster.flavour.openshift.etcd;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.Credential;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.support.etcd.EtcdClient;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The clients of one etcd's members, which use the control plane's client certificate. */
final class MemberClients {
    private static final String SECRET = "etcd-client-tls";
    private static final String AUTHORITY = "etcd-ca";

    private final Map<String, EtcdClient> byMember;

    private MemberClients(Map<String, EtcdClient> byMember) {
        this.byMember = byMember;
    }

    /** Throws a {@link Problem} while the certificates are missing or damaged. */
    static MemberClients of(KubernetesClient client, String namespace, Map<String, MemberPod> pods, Runnable fence) {
        Optional<Secret> secret = Optional.ofNullable(
                client.secrets().inNamespace(namespace).withName(SECRET).get());
        String authority = Optional.ofNullable(client.configMaps()
                        .inNamespace(namespace)
                        .withName(AUTHORITY)
                        .get())
                .map(found -> found.getData().get("ca.crt"))
                .orElse("");
        try {
            Credential credential = Credential.read(
                    secret.flatMap(it -> Secrets.text(it, Names.ETCD_CLIENT_CERTIFICATE))
                            .orElse(""),
                    secret.flatMap(it -> Secrets.text(it, Names.ETCD_CLIENT_KEY))
                            .orElse(""));
            Map<String, EtcdClient> byMember = new HashMap<>();
            pods.forEach((name, pod) -> pod.clientUrl()
                    .ifPresent(url -> byMember.put(name, EtcdClient.ofPod(url, authority, credential, fence))));
            return new MemberClients(byMember);
        } catch (InvalidPemException e) {
            throw new Problem(
                    Reasons.WAITING_FOR_AVAILABLE,
                    "Waiting for the control-plane operator to put etcd's client certificate into Secret %s/%s, and its CA into ConfigMap %s."
                            .formatted(namespace, SECRET, AUTHORITY));
        }
    }

    EtcdClient of(String member) {
        EtcdClient client = byMember.get(member);
        if (client == null) {
            throw new Problem(Reasons.ETCD_UNREACHABLE, "Pod %s has no address.".formatted(member));
        }
        return client;
    }

    /** Returns the member's status if a quorum answers a read through it. A member that has fallen behind fails that too. */
    Optional<EtcdClient.Status> probe(String member) {
        try {
            of(member).revision();
            return Optional.of(of(member).status());
        } catch (Problem silent) {
            return Optional.empty();
        }
    }
}
