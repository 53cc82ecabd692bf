package io.hostplane.common.access;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.common.SampleService;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

@WithApiServer
class LogLevelsTest {
    private static final String LOGGER = "io.hostplane.levels";
    private static final String DEBUG = "{\"configuredLevel\": \"debug\"}";

    @Test
    void anAdministratorChangesHostplanesLogLevelsButNoLibrarys(ApiServer server) {
        try (SampleService service = new SampleService("log-levels", server.kubeconfig())) {
            Actuator anonymous = service.actuator();
            Actuator admin = anonymous.as(server.token());

            assertThat(anonymous.post("/loggers/" + LOGGER, DEBUG).statusCode()).isEqualTo(401);
            assertThat(LoggerFactory.getLogger(LOGGER).isDebugEnabled()).isFalse();

            assertThat(admin.post("/loggers/" + LOGGER, DEBUG).statusCode()).isEqualTo(204);
            assertThat(LoggerFactory.getLogger(LOGGER).isDebugEnabled()).isTrue();
            assertThat(admin.post("/loggers/" + LOGGER, "{}").statusCode()).isEqualTo(204);
            assertThat(LoggerFactory.getLogger(LOGGER).isDebugEnabled()).isFalse();

            assertThat(admin.post("/loggers/ROOT", DEBUG).statusCode()).isEqualTo(403);
            assertThat(admin.post("/loggers/io.fabric8", DEBUG).body()).contains("logging.level.io.fabric8");
        }
    }
}
