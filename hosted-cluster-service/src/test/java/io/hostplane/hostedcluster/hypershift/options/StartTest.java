package io.hostplane.hostedcluster.hypershift.options;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.hostedcluster.HostedClusterApplication;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.builder.SpringApplicationBuilder;

/** What stops the start, and the profiles. */
class StartTest {
    @RegisterExtension
    static final Installation installation = new Installation("--spring.profiles.active=local");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --private-platfrom=AWS                 | --private-platfrom is no flag. Did you mean --private-platform?
            --namespace                            | --namespace has no value. Write --namespace=VALUE.
            --enable-ci-debug-output=maybe         | --enable-ci-debug-output is 'maybe'. Make it true, false, 1 or 0.
            init                                   | There is no command init
            --hostplane.sizing.enable=true         | hostplane.sizing.enable is no property. Did you mean hostplane.sizing.enabled?
            --hostplane.szing.enabled=true         | hostplane.szing.enabled is no property. Did you mean hostplane.sizing.enabled?
            --private-platform=Mars                | hostplane.openshift.private-platform is 'Mars'. Make it one of none, aws.
            --feature-gates=OpenStack=true         | hostplane.installation.feature-gates has 'OpenStack=true', and Hostplane has no
            --pod-name=a --cert-dir=/certs         | hostplane.webhooks.service is not set
            --private-platform=AWS                 | hostplane.openshift.private-platform needs hostplane.aws.region, or AWS_REGION.
            """)
    void aWrongSettingStopsTheStartWithOneLine(String argument, String line) {
        PrintStream console = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(ofThisThread(output, console));
        try {
            assertThatThrownBy(() -> new SpringApplicationBuilder(HostedClusterApplication.class)
                            .run(Stream.concat(
                                            Stream.of(
                                                    "--server.port=0",
                                                    "--hostplane.kubernetes.kubeconfig="
                                                            + installation
                                                                    .server()
                                                                    .kubeconfig()),
                                            Stream.of(argument.split(" ", -1)))
                                    .toArray(String[]::new))
                            .close())
                    .isInstanceOf(RuntimeException.class);
        } finally {
            System.setOut(console);
        }

        assertThat(output.toString(UTF_8).lines().filter(it -> it.contains("ERROR") || it.contains("\tat ")))
                .singleElement()
                .asString()
                .contains(line);
    }

    /** The installation's service logs to the same console, from threads of its own. */
    private static PrintStream ofThisThread(OutputStream output, OutputStream others) {
        Thread starter = Thread.currentThread();
        OutputStream byThread = new OutputStream() {
            @Override
            public void write(int next) throws IOException {
                (Thread.currentThread().equals(starter) ? output : others).write(next);
            }
        };
        return new PrintStream(byThread, true, UTF_8);
    }

    @Test
    @Lengthy
    void eachProfileStartsItsControllers() {
        RunningService service = installation.service();
        installation.awaitRunning("hosted-cluster");
        assertThat(service.actuator().readiness())
                .doesNotContain(
                        "request-serving", "cluster-sizing", "aws-endpoint-service", "shared-ingress", "\"telemetry\"");

        installation.namespace("openshift-config-managed");
        ClusterHandle cluster = installation.cluster("profiled", "{}", "{}");
        service.whileStopped(
                () -> {},
                "--spring.profiles.active=openshift,aws,large-fleet",
                "--hostplane.sizing.enabled=true",
                "--hostplane.aws.region=eu-west-1",
                "--hostplane.aws.access-key-id=id",
                "--hostplane.aws.secret-access-key=secret",
                "--hostplane.aws.endpoint=http://127.0.0.1:1");

        installation.awaitRunning("cluster-sizing");
        assertThat(service.actuator().readiness()).contains("request-serving", "aws-endpoint-service");
        assertThat(installation
                        .client()
                        .leases()
                        .inNamespace("default")
                        .withName(Installation.AGENT)
                        .require()
                        .getSpec()
                        .getLeaseDurationSeconds())
                .isEqualTo(60);
        eventually(() -> installation
                .client()
                .configMaps()
                .inNamespace("openshift-config-managed")
                .withName("hc-" + cluster.controlPlaneNamespace())
                .require());
    }
}
