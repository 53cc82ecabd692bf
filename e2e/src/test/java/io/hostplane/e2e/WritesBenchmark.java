package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.Poll;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Counts the writes that an OpenShift cluster costs, from the audit log. It judges nothing. */
@Isolated
class WritesBenchmark {
    private static final int CLUSTERS = 9;
    private static final Duration REST = Duration.ofSeconds(30);

    @Test
    void measure() {
        Registry registry = Registry.shared();
        String release = registry.pushRelease("4.20.0", Registry.TODAYS_LABELS);
        Figures figures = new Figures();
        try (LocalHostplane hostplane = new LocalHostplane()) {
            hostplane
                    .up(
                            "--no-demo",
                            "--crds",
                            Workspace.upstream("crds").toString(),
                            "--set",
                            "hostplane.local.audit=true",
                            "--set",
                            registry.properties().get(0).substring("--".length()))
                    .succeeded();
            KubernetesClient management = hostplane.management();
            management
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName("clusters")
                            .endMetadata()
                            .build())
                    .create();
            management
                    .resource(
                            Secrets.of("clusters", "pull-secret", Map.of(Names.PULL_SECRET_KEY, registry.pullSecret())))
                    .create();
            management
                    .resource(Secrets.of("clusters", "ssh", Map.of("id_rsa.pub", "ssh-ed25519 AAAA")))
                    .create();
            management
                    .resource(Secrets.of("clusters", "aes", Map.of("key", "0123456789abcdef")))
                    .create();

            AuditLog all = hostplane.audit();
            List<ClusterHandle> clusters = IntStream.range(0, CLUSTERS)
                    .mapToObj(i -> hostplane.create(
                            "c" + i,
                            "{release: {image: '%s'}, sshKey: {name: ssh}, secretEncryption: {type: aescbc, aescbc: {activeKey: {name: aes}}}}"
                                    .formatted(release)))
                    .toList();
            clusters.forEach(cluster -> cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True"));
            Poll.pause(REST);
            clusters.forEach(cluster -> figures.record("Writes to bring one up", writes(all, cluster)));

            AuditLog atRest = hostplane.audit();
            hostplane.restart(LocalHostplane.CLUSTERS, process -> process.end(REST));
            Poll.pause(REST);
            clusters.forEach(
                    cluster -> figures.record("Writes through a restart and 30 s of rest", writes(atRest, cluster)));

            AuditLog deletion = hostplane.audit();
            clusters.forEach(cluster -> management.resource(cluster.get()).delete());
            eventually(() -> assertThat(clusters).allMatch(cluster -> cluster.get() == null));
            clusters.forEach(cluster -> figures.record("Writes to delete one", writes(deletion, cluster)));
        }
        figures.print();
    }

    private static int writes(AuditLog audit, ClusterHandle cluster) {
        return audit.writes("hostplane-").stream()
                .filter(write -> !write.resource().equals("events"))
                .filter(write -> write.name().equals(cluster.name())
                        || (write.namespace() + "/" + write.name()).contains(cluster.controlPlaneNamespace()))
                .toList()
                .size();
    }
}
