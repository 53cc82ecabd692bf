package io.hostplane.hostedcluster.cluster;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Shards;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two shards of this service, which the audit log tells apart by their user agents. */
class ShardsTest {
    private static final String DEFAULT = Installation.AGENT + "/";
    private static final String EAST = Installation.AGENT + "-east/";

    @RegisterExtension
    static final Installation installation = new Installation("--hostplane.leader-election.namespace=default");

    private static RunningService east;

    @BeforeAll
    static void startTheOtherShard() {
        east = new RunningService(installation.server(), "--hostplane.shard.name= East");
        eventually(() ->
                assertThat(east.actuator().readiness()).contains("running").doesNotContain("supported-versions"));
    }

    @AfterAll
    static void stopIt() {
        east.close();
    }

    @Test
    void aClusterMovesWithItsPoolAndBackWithOneWriterAtATime() {
        ClusterHandle cluster = installation.cluster("moving", "{}", "{}");
        NodePool pool = installation.pool(cluster, "moving", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        String uid = cluster.controlPlane().require().getMetadata().getUid();
        AuditLog audit = installation.server().audit();

        askFor(cluster, "east");
        // Changes that arrive during the move are lost to neither shard.
        IntStream.range(0, 10)
                .forEach(round -> cluster.patchSpec("{\"nodeSelector\":{\"round\":\"%d\"}}".formatted(round)));

        awaitIn("east", cluster, pool);
        eventually(() -> assertThat(cluster.controlPlane().require().getSpec().nodeSelector())
                .containsEntry("round", "9"));
        assertThat(Shards.wanted(cluster.controlPlane().require())).isEqualTo("east");
        assertThat(turns(audit, cluster, Set.of("hostedclusters", "hostedclusters/status", "hostedcontrolplanes")))
                .containsExactly(DEFAULT, EAST);
        eventually(() -> assertThat(east.actuator().get("/prometheus")).contains(cluster.namespace() + "/moving"));
        eventually(() -> assertThat(installation.service().actuator().get("/prometheus"))
                .doesNotContain(cluster.namespace() + "/moving"));

        AuditLog repair = installation.server().audit();
        cluster.controlPlaneSecret(Names.PULL_SECRET).delete();
        eventually(() -> assertThat(turns(repair, cluster, Set.of("secrets"))).containsExactly(EAST));

        askFor(cluster, null);
        awaitIn(Shards.DEFAULT, cluster, pool);
        eventually(() ->
                assertThat(Shards.wanted(cluster.controlPlane().require())).isEqualTo(Shards.DEFAULT));
        assertThat(cluster.controlPlane().require().getMetadata().getUid()).isEqualTo(uid);
        assertThat(turns(audit, cluster, Set.of("hostedclusters", "hostedclusters/status", "hostedcontrolplanes")))
                .containsExactly(DEFAULT, EAST, DEFAULT);
        assertThat(turns(repair, cluster, Set.of("secrets", "namespaces"))).containsExactly(EAST);
    }

    @Test
    void aNewClusterIsMadeAndDeletedByItsShard() {
        AuditLog audit = installation.server().audit();

        ClusterHandle cluster = installation.cluster("born", "labels: {hostplane.io/shard: EAST}", "{}");
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        cluster.deleteAndAwait();

        assertThat(turns(audit, cluster, Set.of("hostedclusters"))).containsExactly(DEFAULT, EAST);
        assertThat(turns(
                        audit,
                        cluster,
                        Set.of("hostedclusters/status", "hostedcontrolplanes", "secrets", "namespaces")))
                .containsExactly(EAST);
    }

    @Test
    void aClusterStaysWhileTheShardThatItAsksForDoesNotRun() {
        ClusterHandle cluster = installation.cluster("staying", "labels: {hostplane.io/shard: esat}", "{}");

        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");

        assertThat(Shards.holder(cluster.get(), Fleet.CLUSTERS)).isEqualTo(Shards.DEFAULT);
        assertThat(installation
                        .client()
                        .v1()
                        .events()
                        .inNamespace(cluster.namespace())
                        .list()
                        .getItems())
                .filteredOn(event -> event.getReason().equals("ShardNotRunning"))
                .singleElement()
                .satisfies(event ->
                        assertThat(event.getMessage()).contains("Lease default/hostplane-hosted-cluster-service-esat"));
    }

    private static void askFor(ClusterHandle cluster, String shard) {
        installation.patch(cluster.get(), "metadata: {labels: {%s: %s}}".formatted(Shards.LABEL, shard));
    }

    private static void awaitIn(String shard, ClusterHandle cluster, NodePool pool) {
        eventually(() -> {
            assertThat(Shards.holder(cluster.get(), Fleet.CLUSTERS)).isEqualTo(shard);
            assertThat(Shards.holder(installation.client().resource(pool).require(), Fleet.POOLS))
                    .isEqualTo(shard);
        });
    }

    /** Who has written these resources of the cluster, with one entry for each run of writes. */
    private static List<String> turns(AuditLog audit, ClusterHandle cluster, Set<String> resources) {
        List<String> turns = new ArrayList<>();
        audit.writes(Installation.AGENT).stream()
                .filter(write ->
                        write.namespace().startsWith(cluster.namespace()) && resources.contains(write.resource()))
                .sorted(Comparator.comparing(AuditLog.Request::received))
                .map(write -> write.userAgent().replaceFirst("/.*", "/"))
                .forEach(writer -> {
                    if (turns.isEmpty() || !turns.get(turns.size() - 1).equals(writer)) {
                        turns.add(writer);
                    }
                });
        return turns;
    }
}
