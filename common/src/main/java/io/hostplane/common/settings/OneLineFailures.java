package io.hostplane.common.settings;

import static java.util.stream.Collectors.joining;

import java.net.InetAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringBootExceptionReporter;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.convert.ConversionFailedException;
import org.springframework.util.unit.DataSize;

/** Reports a wrong setting in one line, in place of Spring's page or a stack trace. */
@Order(Ordered.HIGHEST_PRECEDENCE)
public final class OneLineFailures implements SpringBootExceptionReporter {
    private static final Logger LOG = LoggerFactory.getLogger(OneLineFailures.class);

    @Override
    public boolean reportException(Throwable failure) {
        Optional<String> line = explain(failure);
        line.ifPresent(text -> LOG.error("{}", text.replaceAll("\\s+", " ")));
        return line.isPresent();
    }

    /** Empty if the failure is not that of a wrong setting. */
    public static Optional<String> explain(Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        Optional<String> ours = first(causes, WrongSetting.class).map(Throwable::getMessage);
        return ours.or(() -> first(causes, BindException.class)
                .map(BindException::getProperty)
                .flatMap(property -> first(causes, ConversionFailedException.class)
                        .map(conversion -> "%s is '%s'. Make it %s."
                                .formatted(
                                        property.getName(),
                                        property.getValue(),
                                        wanted(conversion.getTargetType().getObjectType())))));
    }

    private static String wanted(Class<?> type) {
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(constant ->
                            ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'))
                    .collect(joining(", ", "one of ", ""));
        }
        return Map.<Class<?>, String>of(
                        Boolean.class, "true or false",
                        Integer.class, "a whole number",
                        Duration.class, "a duration such as 30s",
                        DataSize.class, "a size such as 2MB",
                        URI.class, "a URL",
                        InetAddress.class, "an IP address")
                .getOrDefault(type, "a " + type.getSimpleName());
    }

    private static <T> Optional<T> first(List<Throwable> causes, Class<T> type) {
        return causes.stream().filter(type::isInstance).map(type::cast).findFirst();
    }
}
