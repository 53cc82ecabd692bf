package io.hostplane.common.logging;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.fabric8.kubernetes.client.dsl.internal.AbstractWatchManager;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import org.junit.jupiter.api.Test;

class TransientErrorFilterTest {
    @Test
    void onlyTheKnownErrorsBecomeWarningsAndKeepTheirCause() {
        LoggerContext logs = new LoggerContext();
        logs.addTurboFilter(new TransientErrorFilter());
        ListAppender<ILoggingEvent> lines = new ListAppender<>();
        lines.start();
        logs.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(lines);
        Exception cause = new IllegalStateException("timed out");

        logs.getLogger(LeaderElector.class).error("Exception occurred while releasing lock '{}' on cancel", "a", cause);
        logs.getLogger(AbstractWatchManager.class).error("Error received: {}, will retry", 403);
        logs.getLogger(LeaderElector.class).error("Exception during leader election", cause);
        logs.getLogger("another").error("Error received: {}, will retry", 403);

        assertThat(lines.list)
                .map(ILoggingEvent::getLevel)
                .containsExactly(Level.WARN, Level.WARN, Level.ERROR, Level.ERROR);
        assertThat(lines.list.get(0).getFormattedMessage()).contains("lock 'a'");
        assertThat(lines.list.get(0).getThrowableProxy().getMessage()).isEqualTo("timed out");
    }
}
