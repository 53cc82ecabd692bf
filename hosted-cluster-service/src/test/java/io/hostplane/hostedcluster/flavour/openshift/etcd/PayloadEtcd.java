package io.hostplane.hostedcluster.flavour.openshift.etcd;

import static io.hostplane.testing.Waiting.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Three real members, with the test in the parts of the payload, the StatefulSet's controller and the kubelet. */
final class PayloadEtcd implements AutoCloseable {
    static final List<String> MEMBERS = List.of("etcd-0", "etcd-1", "etcd-2");
    static final int QUOTA = 8 << 20;

    private final Installation installation;
    private final String namespace;
    private final Path directory = Workspace.temporaryDirectory();
    private final ProcessGroup processes = new ProcessGroup(directory);
    private final Map<String, ProcessSpec> commands = new HashMap<>();
    private final Pki pki = Pki.withDefaults(Clock.systemUTC());
    private final Credential authority = pki.newAuthority("etcd-signer");
    private final Credential credential = pki.issue(Identity.client("etcd-client", "kubernetes"), authority);

    PayloadEtcd(Installation installation, String namespace) {
        this.installation = installation;
        this.namespace = namespace;
    }

    void start() throws IOException {
        // As a payload's, it does not name the pods' addresses. Peers use plain HTTP.
        Credential server = pki.issue(Identity.peer("etcd-server", List.of("localhost")), authority);
        Files.writeString(directory.resolve("ca.crt"), authority.certificatePem());
        Files.writeString(directory.resolve("server.crt"), server.certificatePem());
        Files.writeString(directory.resolve("server.key"), server.keyPem());
        installation.configMap(namespace, "etcd-ca", Map.of("ca.crt", authority.certificatePem()));
        installation
                .client()
                .resource(Secrets.of(
                        namespace,
                        "etcd-client-tls",
                        Map.of("etcd-client.crt", credential.certificatePem(), "etcd-client.key", credential.keyPem())))
                .create();
        StatefulSet set = installation.create(StatefulSet.class, """
                metadata: {namespace: %s, name: etcd}
                spec:
                  replicas: 3
                  selector: {matchLabels: {app: etcd}}
                  template:
                    metadata: {labels: {app: etcd}}
                    spec:
                      initContainers: [{name: reset-member, image: etcd}]
                      containers:
                        - name: etcd
                          image: etcd
                          env: [{name: ETCD_INITIAL_CLUSTER, value: '%s'}, {name: ETCD_QUOTA_BACKEND_BYTES, value: '%d'}]
                """.formatted(namespace, initialCluster(), QUOTA));
        installation.patchStatus(set, "{replicas: 3, observedGeneration: 1, currentRevision: a, updateRevision: a}");
        for (String member : MEMBERS) {
            createClaim(member);
            createPod(member, "node");
            run(member, "new");
        }
        MEMBERS.forEach(
                member -> eventually(() -> assertThat(client(member).revision()).isPositive()));
    }

    EtcdClient client(String member) {
        return EtcdClient.ofPod(
                "https://" + address(member, "client"), authority.certificatePem(), credential, () -> {});
    }

    String peerUrl(String member) {
        return "http://" + address(member, "peer");
    }

    Optional<String> listedId(String member, String through) {
        return client(through).members().stream()
                .filter(listed -> listed.peerUrls().contains(peerUrl(member)))
                .map(EtcdClient.Member::id)
                .findFirst();
    }

    Resource<Pod> pod(String member) {
        return installation.client().pods().inNamespace(namespace).withName(member);
    }

    Resource<PersistentVolumeClaim> claim(String member) {
        return installation
                .client()
                .persistentVolumeClaims()
                .inNamespace(namespace)
                .withName("data-" + member);
    }

    void loseData(String member) {
        processes.running(member).orElseThrow().kill();
        processes.stop(member);
        PrivateFiles.delete(directory.resolve(member));
        setStatus(member, "False", 4, "waiting: {reason: CrashLoopBackOff}");
    }

    void createClaim(String member) {
        installation.create(PersistentVolumeClaim.class, """
                metadata: {namespace: %s, name: data-%s}
                spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """.formatted(namespace, member));
    }

    /** An empty node leaves it unscheduled. */
    void createPod(String member, String node) {
        eventually(
                () -> installation.create(Pod.class, """
                metadata: {namespace: %s, name: %s, labels: {app: etcd}}
                spec:
                  nodeName: '%s'
                  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
                  containers:
                    - name: etcd
                      image: etcd
                      ports: [{name: client, containerPort: %d}]
                      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
                """.formatted(namespace, member, node, port(member, "client"))));
    }

    /** As the init container does on an empty volume, and then the main one. */
    void join(String member, String through) {
        client(through).removeMember(listedId(member, through).orElseThrow());
        eventually(() -> {
            // The service may have been faster.
            if (listedId(member, through).isEmpty()) {
                client(through).addMember(peerUrl(member));
            }
        });
        run(member, "existing");
    }

    @Override
    public void close() {
        processes.destroy(Workspace.ports());
    }

    private void run(String member, String state) {
        List<String> command = List.of(
                Workspace.programs(UserCache.DEFAULT_VERSION).resolve("etcd").toString(),
                "--name=" + member,
                "--data-dir=" + member,
                "--listen-client-urls=https://" + address(member, "client"),
                "--advertise-client-urls=https://" + address(member, "client"),
                "--listen-peer-urls=" + peerUrl(member),
                "--initial-advertise-peer-urls=" + peerUrl(member),
                "--initial-cluster=" + initialCluster(),
                "--initial-cluster-state=" + state,
                "--quota-backend-bytes=" + QUOTA,
                "--client-cert-auth",
                "--trusted-ca-file=ca.crt",
                "--cert-file=server.crt",
                "--key-file=server.key");
        commands.put(member, new ProcessSpec(member, command, List.of(), null, ""));
        processes.declare(List.copyOf(commands.values()));
        processes.start(member);
        setStatus(member, "True", 0, "running: {}");
    }

    private void setStatus(String member, String ready, int restarts, String state) {
        installation.patchStatus(
                pod(member).require(), """
                podIP: %s
                conditions: [{type: Ready, status: '%s', lastTransitionTime: '2020-01-01T00:00:00Z'}]
                containerStatuses: [{name: etcd, image: etcd, imageID: '', ready: %s, restartCount: %d, state: {%s}}]
                """.formatted(host(member), ready, ready.equals("True"), restarts, state));
    }

    private String initialCluster() {
        return MEMBERS.stream().map(member -> member + "=" + peerUrl(member)).collect(joining(","));
    }

    private String address(String member, String use) {
        return host(member) + ":" + port(member, use);
    }

    private int port(String member, String use) {
        return processes
                .ports(List.of(member + use), unused -> Workspace.ports().claimAny(directory))
                .get(member + use);
    }

    private static String host(String member) {
        return "127.0.0." + (MEMBERS.indexOf(member) + 1);
    }
}
