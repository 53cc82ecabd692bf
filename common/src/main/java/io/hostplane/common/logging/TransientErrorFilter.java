package io.hostplane.common.logging;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.turbo.TurboFilter;
import ch.qos.logback.core.spi.FilterReply;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.Marker;
import org.slf4j.spi.LocationAwareLogger;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;

/**
 * Downgrades to warnings the errors that fabric8 logs during an outage of the API server, and that end with the
 * outage.
 */
final class TransientErrorFilter extends TurboFilter
        implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
    private static final Map<String, String> MESSAGES = Map.of(
            // An API server that has just started refuses watches until it has read its roles.
            "io.fabric8.kubernetes.client.dsl.internal.AbstractWatchManager",
            "Error received: {}, will retry",
            // A Lease that cannot be renewed can seldom be released either. It expires by itself.
            "io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector",
            "Exception occurred while releasing lock '{}' on cancel");

    @Override
    public int getOrder() {
        return LoggingApplicationListener.DEFAULT_ORDER + 1;
    }

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext logs
                && logs.getTurboFilterList().stream().noneMatch(TransientErrorFilter.class::isInstance)) {
            logs.addTurboFilter(this);
        }
    }

    @Override
    public FilterReply decide(
            @Nullable Marker marker,
            Logger logger,
            Level level,
            @Nullable String format,
            Object @Nullable [] arguments,
            @Nullable Throwable failure) {
        if (!Level.ERROR.equals(level) || format == null || !format.equals(MESSAGES.get(logger.getName()))) {
            return FilterReply.NEUTRAL;
        }
        logger.log(marker, Logger.FQCN, LocationAwareLogger.WARN_INT, format, arguments, failure);
        return FilterReply.DENY;
    }
}
