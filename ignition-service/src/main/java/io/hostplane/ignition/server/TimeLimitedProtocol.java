package io.hostplane.ignition.server;

import io.hostplane.common.Threads;
import java.io.IOException;
import java.nio.channels.NotYetConnectedException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends connections by their age. Tomcat limits only the idle time, which a client evades by sending a byte now and
 * then. The class is public because Tomcat instantiates it by name.
 */
public final class TimeLimitedProtocol extends Http11NioProtocol {
    private static final Logger LOG = LoggerFactory.getLogger(TimeLimitedProtocol.class);
    private static final long SWEEP_MILLIS = 250;

    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(Threads.daemons("connection-limit"));

    /** When each connection was first seen. Only the sweeper uses it. */
    private final Map<SocketWrapperBase<?>, Long> firstSeen = new HashMap<>();

    @SuppressWarnings("FutureReturnValueIgnored") // sweep throws nothing, and destroy ends it.
    void limitConnectionsTo(Duration limit) {
        sweeper.scheduleWithFixedDelay(() -> sweep(limit), SWEEP_MILLIS, SWEEP_MILLIS, TimeUnit.MILLISECONDS);
    }

    @Override
    public void destroy() throws Exception {
        sweeper.shutdownNow();
        super.destroy();
    }

    private void sweep(Duration limit) {
        long now = System.nanoTime();
        Set<SocketWrapperBase<NioChannel>> open = getEndpoint().getConnections();
        firstSeen.keySet().retainAll(open);
        for (SocketWrapperBase<NioChannel> connection : open) {
            if (now - firstSeen.computeIfAbsent(connection, unused -> now) >= limit.toNanos()) {
                expire(connection);
            }
        }
    }

    /**
     * Shuts the socket down, and leaves closing it to Tomcat. Closing it here would recycle buffers that a worker may
     * still be using.
     */
    private static void expire(SocketWrapperBase<NioChannel> connection) {
        SocketChannel socket = connection.getSocket().getIOChannel();
        // The order matters: Tomcat may have reused a closed connection's channel for another.
        if (socket != null && !connection.isClosed()) {
            try {
                socket.shutdownInput().shutdownOutput();
            } catch (IOException | NotYetConnectedException e) {
                LOG.debug("A connection ended before its time limit could end it", e);
            }
        }
    }
}
