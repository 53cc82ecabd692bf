package io.hostplane.controlplane.pod;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.IpFamily;
import io.hostplane.common.remote.Access;
import io.hostplane.controlplane.runtime.GuestApi;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.StallingProxy;
import io.hostplane.testing.WithApiServer;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@WithApiServer
class GuestProberTest {
    @ParameterizedTest
    @CsvSource({"3, true", "100, false"})
    void aGuestAnswersThoughSomeConnectionsGoToADeadReplica(int lost, boolean answers, ApiServer server)
            throws IOException {
        try (StallingProxy service = new StallingProxy(server)) {
            Credential client =
                    Pki.withDefaults(Clock.systemUTC()).issue(Identity.client("prober"), server.authority());
            Access access = new Access(
                    service.url(),
                    Optional.of(server.authority().certificatePem()),
                    Optional.of(client.certificatePem()),
                    Optional.of(client.keyPem()),
                    Optional.empty());
            // Without an address nothing is written to the shared server, so no leadership is needed.
            var target = new GuestProber.Target(access, new ServiceTarget(List.of(), 443, IpFamily.IPV4));
            service.dropNext(lost);

            assertThat(new GuestProber(target, null, () -> {})
                            .inspect(new GuestApi(access), target)
                            .answers())
                    .isEqualTo(answers);
        }
    }
}
