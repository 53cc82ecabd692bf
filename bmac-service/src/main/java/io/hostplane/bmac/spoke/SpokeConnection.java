package io.hostplane.bmac.spoke;

import io.hostplane.api.Reasons;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.remote.Transport;
import io.hostplane.common.remote.Unreachable;
import io.hostplane.common.status.Problem;
import java.net.http.HttpClient;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/**
 * One connection to a spoke cluster, for a series of tasks. Once the spoke has failed to answer, the remaining tasks
 * fail at once.
 */
final class SpokeConnection implements AutoCloseable {
    private final SingletonSupplier<Transport> transport;
    private @Nullable RemoteApi api;
    private @Nullable Problem silence;

    SpokeConnection(Access access, String userAgent, Duration timeout, Leadership leadership) {
        // Over HTTP/2, Java 17 cannot tell refused credentials from silence.
        transport = SingletonSupplier.of(() ->
                new Transport(access, HttpClient.Version.HTTP_1_1, userAgent, timeout, leadership::requireLeading));
    }

    /** Every failure is a {@link Problem}. */
    <T> T run(SpokeTask<T> task) {
        if (silence != null) {
            throw silence;
        }
        try {
            if (api == null) {
                api = new RemoteApi(transport.obtain(), cause -> silence = cause.problem());
            }
            return task.run(api);
        } catch (Unreachable e) {
            throw e.problem();
        } catch (Problem e) {
            throw e;
        } catch (RuntimeException e) {
            throw new Problem(Reasons.RECONCILIATION_ERROR, Problem.explain(e) + ".");
        }
    }

    @Override
    public void close() {
        if (api != null) {
            transport.obtain().close();
        }
    }
}
