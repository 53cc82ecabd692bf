package io.hostplane.hostedcluster.hypershift.options;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OriginalOptionsTest {
    @Test
    void flagsAreReadInEverySpellingThatHyperShiftTakes() {
        assertThat(OriginalOptions.ofFlags(List.of(
                        "run",
                        "--namespace",
                        "hypershift",
                        "--private-platform=AWS",
                        "--enable-ci-debug-output",
                        "--enable-validating-webhook=F",
                        "--registry-overrides=a.test=b.test",
                        "--registry-overrides",
                        "c.test=d.test",
                        "--oidc-storage-provider-s3-bucket-name= keys ",
                        "--control-plane-operator-image=",
                        "--cert-dir=/certs",
                        "--server.port=0")))
                .isEqualTo(Map.of(
                        "hostplane.leader-election.namespace", "hypershift",
                        "hostplane.openshift.private-platform", "AWS",
                        "hostplane.openshift.ci-debug-output", "true",
                        "hostplane.webhooks.validating", "false",
                        "hostplane.releases.registry-overrides", "a.test=b.test,c.test=d.test",
                        "hostplane.oidc.bucket", "keys",
                        "hostplane.webhooks.certificate-directory", "/certs",
                        "hostplane.webhooks.defaulting", "true"));
    }

    @Test
    void variablesAreReadLikewise() {
        assertThat(OriginalOptions.ofVariables(Map.of(
                        "METRICS_SET",
                        "SRE",
                        "ENABLE_SIZE_TAGGING",
                        "1",
                        "MONITORING_DASHBOARDS",
                        "",
                        "CERT_ROTATION_SCALE",
                        "1h30m",
                        "MANAGED_SERVICE",
                        "aro-hcp",
                        "HOME",
                        "/")))
                .isEqualTo(Map.of(
                        "hostplane.metrics.set", "SRE",
                        "hostplane.sizing.enabled", "true",
                        "hostplane.openshift.cert-rotation-scale", "PT1H30M",
                        "hostplane.openshift.managed-service", "aro-hcp",
                        "hostplane.shared-ingress.enabled", "true"));
    }

    @Test
    void eachOptionSetsADocumentedPropertyAndHasItsRow() throws IOException {
        String properties = Files.readString(Workspace.checkout().resolve("docs/reference/configuration.md"));
        List<String> rows = Files.readAllLines(Workspace.checkout().resolve("docs/reference/compatibility.md"));

        assertThat(Option.ALL).allSatisfy(option -> {
            assertThat(properties).contains("| `hostplane." + option.property() + "` |");
            assertThat(rows).anyMatch(row -> row.startsWith("| `" + option.name() + "` | `" + option.property() + "`"));
        });
    }
}
