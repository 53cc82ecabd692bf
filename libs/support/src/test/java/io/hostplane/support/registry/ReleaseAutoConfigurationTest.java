package io.hostplane.support.registry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ReleaseAutoConfigurationTest {
    private final ApplicationContextRunner runner =
            new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(ReleaseAutoConfiguration.class));

    @Test
    void aServiceThatLooksNothingUpHasNoThreadForIt() {
        Set<Thread> before = Thread.getAllStackTraces().keySet();

        runner.withPropertyValues("hostplane.releases.registry-overrides=b.test=c.test,a.test/x=c.test/x")
                .run(context -> {
                    assertThat(context.getBean(Releases.class).registryOverrides())
                            .hasToString("{a.test/x=c.test/x, b.test=c.test}");
                    assertThat(Thread.getAllStackTraces().keySet())
                            .noneMatch(thread ->
                                    !before.contains(thread) && thread.getName().startsWith("release"));
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            registry-overrides=a.test                      | registry-overrides has "a.test"
            registry-overrides=a.test=b.test,a.test=c.test | registry-overrides names a source twice
            mirrors=a.test=https://b.test                  | mirrors has "a.test=https://b.test"
            ca-files=/absent                               | ca-files names /absent, which cannot be read
            ca-bundle=text                                 | ca-bundle holds no
            proxy=proxy.test:3128                          | proxy must be http://
            proxy=http://me:hunter2^@proxy.test            | proxy must be http://
            timeout=5                                      | timeout is 5 ms
            max-file-size=2                                | max-file-size must be at least 1KB
            threads=1                                      | threads must be at least 2
            mirror=a.test=b.test                           | mirror]
            """)
    void aWrongPropertyStopsTheStartByName(String property, String words) {
        runner.withPropertyValues("hostplane.releases." + property)
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining("hostplane.releases." + words)
                        .rootCause()
                        .hasMessageNotContaining("hunter2"));
    }
}
