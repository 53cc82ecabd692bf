package io.hostplane.common.election;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.SampleService;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.leader.NotLeadingException;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.StallingProxy;
import io.hostplane.testing.WithApiServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

@WithApiServer
class LeaderElectionTest {
    private static final String[] QUICK = {
        "hostplane.leader-election.lease-duration=5s",
        "hostplane.leader-election.renew-deadline=3s",
        "hostplane.leader-election.retry-period=300ms"
    };

    private static boolean leads(SampleService service) {
        return service.bean(Leadership.class).isLeading();
    }

    private static List<String> answersAboutTheLease(AuditLog audit, String service) {
        return audit.requests("hostplane-" + service).stream()
                .filter(request -> request.resource().equals("leases"))
                .map(request -> request.verb() + " " + request.code())
                .toList();
    }

    private static void write(SampleService service, String namespace) {
        service.bean(KubernetesClient.class)
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withGenerateName("write-")
                        .endMetadata()
                        .build())
                .create();
    }

    @Test
    void aStandbyIsReadyWritesNothingAndTakesOverAReleasedLease(ApiServer server) {
        String[] longLease = {
            "hostplane.leader-election.lease-duration=1h", "hostplane.leader-election.retry-period=300ms"
        };
        String namespace = server.newNamespace();
        try (SampleService first = new SampleService("release", server.kubeconfig(), longLease)) {
            first.awaitRunning();
            try (SampleService second = new SampleService("release", server.kubeconfig(), longLease)) {
                eventually(() -> assertThat(second.actuator().readiness()).contains("standby"));
                assertThat(second.actuator().isReady()).isTrue();
                assertThat(second.actuator().isLeading()).isFalse();
                assertThatThrownBy(() -> write(second, namespace)).isInstanceOf(NotLeadingException.class);
                assertThat(server.client()
                                .configMaps()
                                .inNamespace(namespace)
                                .list()
                                .getItems())
                        .isEmpty();

                first.close();

                second.awaitRunning();
                write(second, namespace);
            }
        }
    }

    @Test
    void aLeaderThatIsCutOffStopsBeforeTheOtherStarts(ApiServer server) throws IOException {
        try (StallingProxy proxy = new StallingProxy(server);
                SampleService old = new SampleService("cut-off", proxy.kubeconfig(), QUICK)) {
            old.awaitRunning();
            try (SampleService successor = new SampleService("cut-off", server.kubeconfig(), QUICK)) {
                proxy.stallAll();

                eventually(() -> assertThat(leads(successor)).isTrue());
                assertThat(leads(old)).isFalse();
                assertThatThrownBy(() -> write(old, "default")).isInstanceOf(NotLeadingException.class);

                proxy.recover();
                eventually(() -> assertThat(old.actuator().readiness()).contains("standby"));
                assertThat(leads(successor)).isTrue();
            }
        }
    }

    @Test
    void aLeaderWhoseLeaseWasTakenStopsAtItsNextRenewal(ApiServer server) {
        try (SampleService service = new SampleService(
                "taken",
                server.kubeconfig(),
                "hostplane.leader-election.lease-duration=1h",
                "hostplane.leader-election.renew-deadline=30m",
                "hostplane.leader-election.retry-period=300ms")) {
            service.awaitRunning();

            server.client()
                    .leases()
                    .inNamespace("default")
                    .withName("hostplane-taken")
                    .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"spec\":{\"holderIdentity\":\"another\"}}");

            eventually(() -> assertThat(service.actuator().readiness()).contains("standby"));
            assertThat(leads(service)).isFalse();
        }
    }

    @Test
    @Lengthy
    void aLeaderRenewsWithoutReadingAndKeepsItsTermWhenTheLeaseIsAnnotated(ApiServer server) {
        try (SampleService service =
                new SampleService("thrifty", server.kubeconfig(), "hostplane.leader-election.retry-period=100ms")) {
            service.awaitRunning();
            OptionalLong term = service.bean(Leadership.class).term();
            AuditLog atRest = server.audit();
            eventually(() -> assertThat(answersAboutTheLease(atRest, "thrifty")).hasSizeGreaterThan(3));
            assertThat(answersAboutTheLease(atRest, "thrifty")).containsOnly("patch 200");

            AuditLog disturbed = server.audit();
            server.client()
                    .leases()
                    .inNamespace("default")
                    .withName("hostplane-thrifty")
                    .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\":{\"annotations\":{\"a\":\"b\"}}}");

            eventually(() -> assertThat(answersAboutTheLease(disturbed, "thrifty"))
                    .containsSequence("patch 409", "get 200", "patch 200"));
            assertThat(service.bean(Leadership.class).term()).isEqualTo(term);
        }
    }

    @Test
    void aLeaderWhoseLeaseWasDeletedLeadsAgainInANewTerm(ApiServer server) {
        try (SampleService service =
                new SampleService("deleted", server.kubeconfig(), "hostplane.leader-election.retry-period=100ms")) {
            service.awaitRunning();
            Leadership leadership = service.bean(Leadership.class);
            OptionalLong term = leadership.term();

            server.client()
                    .leases()
                    .inNamespace("default")
                    .withName("hostplane-deleted")
                    .delete();

            eventually(() -> assertThat(leadership.term()).isPresent().isNotEqualTo(term));
        }
    }

    @Test
    void afterAStallLongerThanTheLeaseOneReplicaWorksAgain(ApiServer server) throws IOException {
        NodePool pool = SampleService.pool(server.newNamespace(), "pool");
        try (StallingProxy proxy = new StallingProxy(server);
                SampleService first = new SampleService("stall", proxy.kubeconfig(), QUICK);
                SampleService second = new SampleService("stall", proxy.kubeconfig(), QUICK)) {
            List<SampleService> replicas = List.of(first, second);
            replicas.forEach(replica -> replica.onPass(
                    pool, (seen, context) -> write(replica, pool.getMetadata().getNamespace())));
            eventually(() -> assertThat(replicas).anyMatch(LeaderElectionTest::leads));

            proxy.stallAll();
            eventually(() -> assertThat(replicas).noneMatch(LeaderElectionTest::leads));
            throughout(Duration.ofSeconds(3), () -> assertThat(replicas).noneMatch(LeaderElectionTest::leads));
            proxy.recover();
            server.client().resource(pool).create();

            eventually(() -> assertThat(server.client()
                            .configMaps()
                            .inNamespace(pool.getMetadata().getNamespace())
                            .list()
                            .getItems())
                    .isNotEmpty());
            assertThat(replicas).filteredOn(LeaderElectionTest::leads).hasSize(1);
        }
    }
}
