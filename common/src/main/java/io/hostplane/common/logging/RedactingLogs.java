package io.hostplane.common.logging;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.encoder.EncoderBase;
import io.hostplane.text.Redaction;
import java.nio.charset.StandardCharsets;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationEnvironmentPreparedEvent;
import org.springframework.boot.context.logging.LoggingApplicationListener;
import org.springframework.context.ApplicationListener;
import org.springframework.core.Ordered;

/** Passes every finished log line, text or JSON, stack trace included, through the {@link Redaction}. */
final class RedactingLogs implements ApplicationListener<ApplicationEnvironmentPreparedEvent>, Ordered {
    @Override
    public int getOrder() {
        return LoggingApplicationListener.DEFAULT_ORDER + 1;
    }

    @Override
    public void onApplicationEvent(ApplicationEnvironmentPreparedEvent event) {
        if (LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME) instanceof ch.qos.logback.classic.Logger root) {
            root.iteratorForAppenders().forEachRemaining(appender -> {
                if (appender instanceof OutputStreamAppender<ILoggingEvent> stream
                        && !(stream.getEncoder() instanceof RedactingEncoder)) {
                    stream.setEncoder(new RedactingEncoder(stream.getEncoder()));
                }
            });
        }
    }

    private static final class RedactingEncoder extends EncoderBase<ILoggingEvent> {
        private final Encoder<ILoggingEvent> plain;

        RedactingEncoder(Encoder<ILoggingEvent> plain) {
            this.plain = plain;
        }

        @Override
        public byte[] encode(ILoggingEvent event) {
            // Latin-1 maps bytes to characters and back unchanged, whatever the log's own encoding.
            return Redaction.redact(new String(plain.encode(event), StandardCharsets.ISO_8859_1))
                    .getBytes(StandardCharsets.ISO_8859_1);
        }

        @Override
        public byte[] headerBytes() {
            return plain.headerBytes();
        }

        @Override
        public byte[] footerBytes() {
            return plain.footerBytes();
        }
    }
}
