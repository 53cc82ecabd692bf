package io.hostplane.common.election;

import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaderElectionRecord;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import java.time.Duration;
import java.time.ZonedDateTime;
import org.junit.jupiter.api.Test;

@WithApiServer
class TermTest {
    private static Term term(String namespace, Duration renewDeadline) {
        return new Term(
                1,
                new CachedLease(
                        new ObjectMetaBuilder()
                                .withNamespace(namespace)
                                .withName("lease")
                                .build(),
                        "us"),
                renewDeadline);
    }

    private static LeaderElectionRecord record(String holder, int seconds) {
        ZonedDateTime now = ZonedDateTime.parse("2030-01-01T00:00:00Z");
        return new LeaderElectionRecord(holder, Duration.ofSeconds(seconds), now, now, 0);
    }

    @Test
    void theDeadlineCountsFromTheTimeThatTheLeaseShowsHoweverLateItIsWritten(ApiServer server) {
        Duration deadline = Duration.ofSeconds(1);
        Term term = term(server.newNamespace(), deadline);

        assertThat(term.get(server.client())).isNull();
        throughout(deadline, () -> assertThat(term.isLeading()).isFalse());
        term.create(server.client(), record("us", 15));

        assertThat(term.isLeading()).isFalse();
    }

    @Test
    void aLeaseThatSomebodyHasAnnotatedIsReleased(ApiServer server) {
        KubernetesClient client = server.client();
        String namespace = server.newNamespace();
        Resource<Lease> lease = client.leases().inNamespace(namespace).withName("lease");
        Term term = term(namespace, Duration.ofHours(1));
        assertThat(term.get(client)).isNull();
        term.create(client, record("us", 15));
        assertThat(term.isLeading()).isTrue();

        lease.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\":{\"annotations\":{\"a\":\"b\"}}}");
        assertThat(term.get(client)).isNotNull();
        term.update(client, record(null, 1));

        assertThat(term.isLeading()).isFalse();
        assertThat(lease.require().getSpec().getLeaseDurationSeconds()).isEqualTo(1);
    }
}
