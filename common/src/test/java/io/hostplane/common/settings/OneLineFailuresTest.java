package io.hostplane.common.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hostplane.api.Schedule;
import io.hostplane.common.Checks;
import io.hostplane.common.tenant.TenantProperties;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class OneLineFailuresTest {
    @Test
    void aWrongSettingIsKnownByItsTypeWhateverItsWords() {
        assertThat(explain(() -> Checks.require(false, "Set the region."))).contains("Set the region.");
        assertThat(explain(() -> Checks.requireParsed(() -> Schedule.of("often", "The property"))))
                .hasValueSatisfying(line -> assertThat(line).startsWith("The property holds 'often'"));
        assertThat(explain(() -> new Binder(
                                new MapConfigurationPropertySource(Map.of("hostplane.tenants.closed-ranges", "all")))
                        .bindOrCreate("hostplane.tenants", TenantProperties.class)))
                .hasValueSatisfying(line -> assertThat(line).startsWith("hostplane.tenants.closed-ranges has \"all\""));
    }

    @Test
    void aBugKeepsItsStackTrace() {
        assertThat(OneLineFailures.explain(new IllegalArgumentException("hostplane.io/owner is missing")))
                .isEmpty();
    }

    private static Optional<String> explain(Runnable start) {
        return OneLineFailures.explain(catchThrowable(start::run));
    }
}
