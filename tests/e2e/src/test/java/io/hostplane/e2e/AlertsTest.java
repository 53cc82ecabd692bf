package io.hostplane.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.io.ClassPathResource;

class AlertsTest {
    private static final Path RULES = Helm.CHART.resolve("files/monitoring/alerts.yaml");

    private final String cases = new ClassPathResource("alert-cases.yaml", AlertsTest.class).getContentAsString(UTF_8);

    AlertsTest() throws IOException {}

    @Test
    void eachAlertHasARunbookAndACase() throws IOException {
        String runbooks = Files.readString(Workspace.checkout().resolve("docs/guides/fleet/alerts.md"));

        assertThat(new YAMLMapper().readTree(RULES.toFile()).findValuesAsText("alert"))
                .isNotEmpty()
                .allSatisfy(alert -> {
                    assertThat(runbooks).contains("\n## " + alert + "\n");
                    assertThat(cases).contains("alertname: " + alert + "\n");
                });
    }

    @Test
    void promtoolPassesTheCases(@TempDir Path directory) throws IOException {
        Files.copy(RULES, directory.resolve("alerts.yaml"));
        Path file = Files.writeString(directory.resolve("cases.yaml"), cases);

        assertThat(Command.run(Map.of(), "", List.of(Programs.require("promtool"), "test", "rules", file.toString()))
                        .succeeded())
                .contains("SUCCESS");
    }
}
