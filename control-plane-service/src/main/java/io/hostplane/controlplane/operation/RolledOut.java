package io.hostplane.controlplane.operation;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.remote.Transport;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.controlplane.secret.Authority;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a pass has handed to the runtime.
 *
 * @param apiServer where this service reaches it
 */
public record RolledOut(Settings settings, ControlPlaneSecrets secrets, Endpoint apiServer) {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    /** Works in the guest as its administrator, and blocks. The fence is run before each write. */
    <T> T inGuest(Runnable fence, Function<RemoteApi, T> work) {
        Access access = new Access(
                apiServer.url(),
                Optional.of(secrets.content(Authority.ROOT.certificate())),
                Optional.of(secrets.content(Leaf.ADMIN.certificate())),
                Optional.of(secrets.content(Leaf.ADMIN.key())),
                Optional.empty());
        try (Transport transport =
                new Transport(access, HttpClient.Version.HTTP_1_1, "hostplane-control-plane-service", TIMEOUT, fence)) {
            return work.apply(new RemoteApi(transport, silence -> {}));
        } catch (Unreachable e) {
            throw e.problem();
        }
    }
}
