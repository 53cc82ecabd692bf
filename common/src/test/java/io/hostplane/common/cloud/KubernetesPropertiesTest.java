package io.hostplane.common.cloud;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.NonDeletingOperation;
import io.hostplane.common.controller.ControllerProperties;
import io.hostplane.common.leader.Leadership;
import io.hostplane.common.settings.WrongSetting;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.cloud.kubernetes.commons.config.reload.ConfigurationUpdateStrategy;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** The service's account may hold a Lease and get the two named objects, and nothing else. */
@WithApiServer
@ExtendWith(OutputCaptureExtension.class)
class KubernetesPropertiesTest {
    @EnableAutoConfiguration
    static class Application {}

    private static final String WORKERS = "hostplane.controller.workers";

    private final List<String> restarted = new CopyOnWriteArrayList<>();
    private KubernetesClient admin;
    private String namespace;
    private Path kubeconfig;

    @BeforeEach
    void createAccount(ApiServer server, @TempDir Path directory) throws IOException {
        admin = server.client();
        namespace = server.newNamespace();
        admin.resource(new RoleBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("sample")
                        .endMetadata()
                        .addToRules(new PolicyRuleBuilder()
                                .withApiGroups("coordination.k8s.io")
                                .withResources("leases")
                                .withVerbs("get", "create", "patch", "update")
                                .build())
                        .addToRules(new PolicyRuleBuilder()
                                .withApiGroups("")
                                .withResources("configmaps", "secrets")
                                .withResourceNames("settings")
                                .withVerbs("get")
                                .build())
                        .build())
                .create();
        admin.resource(new RoleBindingBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("sample")
                        .endMetadata()
                        .withNewRoleRef("rbac.authorization.k8s.io", "Role", "sample")
                        .addNewSubject("", "ServiceAccount", "sample", namespace)
                        .build())
                .create();
        kubeconfig = Files.writeString(directory.resolve("kubeconfig"), """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test, namespace: %s}}]
                clusters: [{name: test, cluster: {server: "%s", certificate-authority-data: %s}}]
                users: [{name: test, user: {token: "%s"}}]
                """.formatted(
                namespace, admin.getMasterUrl(), admin.getConfiguration().getCaCertData(), token()));
    }

    @Test
    void aValidChangeRestartsTheStandbyAndThenTheLeader(CapturedOutput output) {
        applyConfigMap(Map.of(WORKERS, "3", "sample.key", "public"));
        applySecret(Map.of("sample.key", "first-credential\n"));

        try (ConfigurableApplicationContext leader = start("leader")) {
            assertThat(leader.getBean(ControllerProperties.class).workers()).isEqualTo(3);
            assertThat(leader.getEnvironment().getProperty("sample.key")).isEqualTo("first-credential");
            eventually(() ->
                    assertThat(leader.getBean(Leadership.class).isLeading()).isTrue());

            try (ConfigurableApplicationContext standby = start("standby")) {
                applyConfigMap(Map.of(WORKERS, "0"));
                eventually(() -> assertThat(output).contains("started with. " + WORKERS + " must be 1 or more"));
                applyConfigMap(Map.of("hostplane.controller.worker", "5"));
                eventually(
                        () -> assertThat(output).contains("started with. hostplane.controller.worker is no property"));
                applySecret(Map.of("application.yaml", "key: [broken-credential"));
                eventually(() -> assertThat(output).contains("holds a file that cannot be parsed"));
                assertThat(restarted).isEmpty();

                applySecret(Map.of("application.yaml", "sample: {key: second-credential}"));
                applyConfigMap(Map.of(WORKERS, "5"));
                eventually(() -> assertThat(restarted).containsExactly("standby", "leader"));
                assertThat(standby.isActive()).isFalse();
            }
            // The leader has shortened its Lease to a second, so that its successor need not wait.
            assertThat(admin.leases()
                            .inNamespace(namespace)
                            .withName("hostplane-sample")
                            .require()
                            .getSpec()
                            .getLeaseDurationSeconds())
                    .isEqualTo(1);
        }

        try (ConfigurableApplicationContext next = start("next")) {
            assertThat(next.getBean(ControllerProperties.class).workers()).isEqualTo(5);
            assertThat(next.getEnvironment().getProperty("sample.key")).isEqualTo("second-credential");
        }
        assertThat(output).doesNotContain("-credential");
    }

    @Test
    void anObjectThatCannotBeReadStopsTheStartWithOneLine(CapturedOutput output) {
        applyConfigMap(Map.of(WORKERS, "3"));

        assertThatThrownBy(() -> start("missing")).isInstanceOf(WrongSetting.class);
        assertThatThrownBy(() -> run("forbidden", Stream.of("hostplane.config.config-map=another")))
                .hasMessageContainingAll("/another cannot be read", "forbidden");

        assertThat(output)
                .contains("The Secret %s/settings does not exist".formatted(namespace))
                .doesNotContain("\tat ");
    }

    @Test
    void inAPodTheProfileIsActiveAndHealthAndInfoDescribeThePod() {
        try (ConfigurableApplicationContext service = run(
                "pod",
                Stream.of(
                        "spring.main.cloud-platform=kubernetes",
                        "KUBERNETES_SERVICE_HOST=127.0.0.1",
                        "spring.profiles.active=trial",
                        "OWN_NODE_NAME=node-a",
                        "OWN_POD_IPS=192.0.2.7,2001:db8::7"))) {
            assertThat(service.getEnvironment().getActiveProfiles()).containsExactlyInAnyOrder("kubernetes", "trial");
            assertThat(List.of(
                            actuator(service).get("/health"), actuator(service).get("/info")))
                    .allSatisfy(
                            body -> assertThat(body).contains("\"nodeName\":\"node-a\"", "\"podIp\":\"192.0.2.7\""));
            assertThat(service.getBeanNamesForType(KubernetesClient.class)).containsExactly("kubernetesClient");
            assertThat(service.getBean(KubernetesClient.class)
                            .getConfiguration()
                            .getUserAgent())
                    .startsWith("hostplane-sample/");
        }
    }

    @Test
    void outsideAPodThereIsNothingOfSpringCloud() {
        try (ConfigurableApplicationContext service = run("plain", Stream.of("spring.main.cloud-platform=none"))) {
            assertThat(service.getBeanDefinitionNames())
                    .noneMatch(name -> name.startsWith("org.springframework.cloud"))
                    .doesNotContain("propertyChangeDetector", "downwardApiPod");
            // Spring Cloud's look-up of the host's name would set this property.
            assertThat(service.getEnvironment().containsProperty("spring.cloud.client.hostname"))
                    .isFalse();
        }
    }

    private ConfigurableApplicationContext start(String replica) {
        return run(
                replica,
                Stream.of(
                        "hostplane.config.config-map=settings",
                        "hostplane.config.secret=settings",
                        "hostplane.config.check-interval=200ms"));
    }

    /** An exit would end the test's JVM, so a replica closes its context, as an exit does too. */
    private ConfigurableApplicationContext run(String replica, Stream<String> properties) {
        return new SpringApplicationBuilder(Application.class)
                .initializers((GenericApplicationContext context) -> context.registerBean(
                        "closeContext",
                        ConfigurationUpdateStrategy.class,
                        () -> new ConfigurationUpdateStrategy("close", () -> {
                            context.close();
                            restarted.add(replica);
                        })))
                .run(Stream.concat(
                                Stream.of(
                                        "spring.application.name=sample",
                                        "server.port=0",
                                        "hostplane.kubernetes.kubeconfig=" + kubeconfig),
                                properties)
                        .map(property -> "--" + property)
                        .toArray(String[]::new));
    }

    private String token() {
        admin.serviceAccounts()
                .resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("sample")
                        .endMetadata()
                        .build())
                .create();
        return admin.serviceAccounts()
                .inNamespace(namespace)
                .withName("sample")
                .tokenRequest()
                .getStatus()
                .getToken();
    }

    private static Actuator actuator(ConfigurableApplicationContext service) {
        return new Actuator(
                "http://127.0.0.1:" + service.getEnvironment().getProperty("local.server.port") + "/actuator");
    }

    private void applyConfigMap(Map<String, String> data) {
        admin.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("settings")
                        .endMetadata()
                        .withData(data)
                        .build())
                .createOr(NonDeletingOperation::update);
    }

    private void applySecret(Map<String, String> data) {
        admin.resource(new SecretBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("settings")
                        .endMetadata()
                        .withStringData(data)
                        .build())
                .createOr(NonDeletingOperation::update);
    }
}
