package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.local.process.ServiceJvm;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What the chart's files show without Helm. */
class ChartFilesTest {
    @Test
    void theChartHasTheProjectsVersion() throws Exception {
        JsonNode chart = read("Chart.yaml");

        assertThat(List.of(
                        chart.get("version").asText(), chart.get("appVersion").asText()))
                .as("version and appVersion of Chart.yaml")
                .containsOnly(inPom("/project/version"));
    }

    @Test
    void everyServiceOfTheProjectHasValuesAndRules() throws Exception {
        List<String> services = Stream.of(
                        inPom("normalize-space(/project/modules)").split(" ", -1))
                .filter(module -> module.endsWith("-service"))
                .toList();

        assertThat(ServiceRoles.SERVICES).containsExactlyInAnyOrderElementsOf(services);
        assertThat(read("values.yaml").get("services").fieldNames())
                .toIterable()
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(services)
                .allSatisfy(service -> assertThat(Helm.CHART.resolve("files/rbac/" + service + ".yaml"))
                        .isNotEmptyFile());
    }

    @ParameterizedTest
    @FieldSource("io.hostplane.local.management.ServiceRoles#SERVICES")
    void composeRunsEveryServiceAsItsOwnUserAndWaitsForIt(String service) throws IOException {
        JsonNode containers = new YAMLMapper()
                .readTree(Workspace.checkout().resolve("docker-compose.yml").toFile())
                .get("services");

        assertThat(containers.path(service).path("command").toString())
                .contains("/" + service + "-exec.jar", "/" + service + ".kubeconfig");
        assertThat(containers.at("/client/depends_on").fieldNames())
                .toIterable()
                .contains(service);
    }

    @Test
    void theImagesAndComposeHaveTheFlagsThatAreMeasured() throws Exception {
        assertThat(inPom("normalize-space(//jvmFlags)").split(" ", -1)).containsAll(ServiceJvm.FLAGS);
        for (Map.Entry<String, String> variable : ServiceJvm.VARIABLES.entrySet()) {
            assertThat(inPom("//container/environment/" + variable.getKey())).isEqualTo(variable.getValue());
        }
        JsonNode compose = new YAMLMapper()
                .readTree(Workspace.checkout().resolve("docker-compose.yml").toFile());
        assertThat(compose.at("/x-service/entrypoint").valueStream().map(JsonNode::asText))
                .containsAll(ServiceJvm.FLAGS);
    }

    @Test
    void theManualNamesEveryValue() throws IOException {
        String manual = Files.readString(Workspace.checkout().resolve("docs/getting-started/install.md"));

        assertThat(leaves("", read("values.yaml"))
                        .map(name -> name.replaceFirst("^services\\.[^.]+\\.([^.]+).*", "services.<service>.$1")))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(manual.contains("`" + name + "`"))
                        .as("docs/getting-started/install.md names %s", name)
                        .isTrue());
    }

    @ParameterizedTest
    @MethodSource("ruleFiles")
    void noRuleHasAWildcard(Path file) throws IOException {
        KubernetesSerialization yaml = new KubernetesSerialization();

        assertThat(yaml.unmarshal("---\n" + Files.readString(file), PolicyRule[].class))
                .isNotEmpty()
                .allSatisfy(rule -> {
                    // The API server would drop a misspelt resourceNames, and grant every name.
                    assertThat(rule.getAdditionalProperties()).isEmpty();
                    assertThat(yaml.asJson(rule)).doesNotContain("*");
                });
    }

    static List<Path> ruleFiles() throws IOException {
        try (Stream<Path> files = Files.walk(Helm.CHART.resolve("files/rbac"))) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    private static Stream<String> leaves(String prefix, JsonNode values) {
        return values.propertyStream()
                .flatMap(value -> value.getValue().properties().isEmpty()
                        ? Stream.of(prefix + value.getKey())
                        : leaves(prefix + value.getKey() + ".", value.getValue()));
    }

    private static JsonNode read(String file) throws IOException {
        return new YAMLMapper().readTree(Helm.CHART.resolve(file).toFile());
    }

    private static String inPom(String expression) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        expression,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(Workspace.checkout().resolve("pom.xml").toFile()));
    }
}
