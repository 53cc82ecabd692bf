package io.hostplane.client.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.client.Progress;
import io.hostplane.client.kubeconfig.Environment;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.pki.Identity;
import io.hostplane.pki.IdentityProof;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@WithApiServer
class CallerTokenTest {
    @TempDir
    Path directory;

    private final ApiServer server;

    CallerTokenTest(ApiServer server) {
        this.server = server;
    }

    @Test
    void aCertificatesHolderIsNamedByTheApiServerAndLeavesNothingBehind() {
        var requests = server.client().certificates().v1().certificateSigningRequests();
        try (Management management = open(Identity.client("alice", "system:masters"), Optional.empty());
                CallerToken token = CallerToken.of(management)) {
            String name = IdentityProof.name(
                    IdentityProof.ofToken(token.value()).orElseThrow().secret());

            assertThat(requests.withName(name).get().getSpec().getUsername()).isEqualTo("alice");
        }
        assertThat(requests.list().getItems()).isEmpty();
    }

    @Test
    void theMissingRightIsNamedAndATokenNeedsNone() {
        try (Management management = open(Identity.client("bob"), Optional.empty())) {
            assertThatThrownBy(() -> CallerToken.of(management))
                    .hasMessageContaining("create certificatesigningrequests");
        }
        try (Management management = open(Identity.client("bob"), Optional.of(server.token()))) {
            assertThat(CallerToken.of(management).value()).isEqualTo(server.token());
        }
    }

    private Management open(Identity user, Optional<String> token) {
        Path file = PrivateFiles.write(
                directory.resolve("config"),
                new Kubeconfig(
                                "c",
                                server.client().getMasterUrl().toString(),
                                server.authority().certificatePem())
                        .withCertificate(
                                "u", Pki.withDefaults(Clock.systemUTC()).issue(user, server.authority())));
        return new ConnectionRequest(Optional.of(file), Optional.empty(), token, Optional.empty(), "hostplane")
                .open(Environment.ofThisProcess(), new Progress() {
                    @Override
                    public void step(String description) {}

                    @Override
                    public void notice(String message) {}
                });
    }
}
