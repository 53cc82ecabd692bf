package io.hostplane.common.access;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.logging.LoggersEndpoint;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggerGroups;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.http.HttpStatus;

/**
 * Spring's endpoint for log levels, which changes only the loggers of the given packages. The HTTP libraries log whole
 * requests at their finer levels, so the right to change their levels would be a right to read Secrets and tokens.
 */
final class OwnLoggersEndpoint extends LoggersEndpoint {
    private final List<String> packages;

    OwnLoggersEndpoint(LoggingSystem loggingSystem, List<String> packages) {
        super(loggingSystem, new LoggerGroups());
        this.packages = packages;
    }

    @Override
    @WriteOperation
    public void configureLogLevel(@Selector String name, @Nullable LogLevel configuredLevel) {
        if (packages.stream().noneMatch(own -> (name + ".").startsWith(own + "."))) {
            throw new Refused(
                    HttpStatus.FORBIDDEN,
                    "A library's log may show credentials, so its level cannot be changed here. Set the property logging.level.%s."
                            .formatted(name));
        }
        super.configureLogLevel(name, configuredLevel);
    }
}
