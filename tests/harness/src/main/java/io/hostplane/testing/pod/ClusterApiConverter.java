package io.hostplane.testing.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceConversion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceConversionBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Waiting;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cluster API's CRDs as {@code install-crds} leaves them: both versions are served, v1beta1 is stored, and the real
 * converter runs from its manifest. Only the way there differs, since no Service leads anywhere here.
 */
public final class ClusterApiConverter implements AutoCloseable {
    public static final String PROGRAM = "cluster-api-manager";

    private static final String NAMESPACE = "hostplane-cluster-api";
    private static final String NAME = "converter";
    private static final int WEBHOOK_PORT = 9443;
    private static final List<String> KINDS =
            List.of("Cluster", "MachineDeployment", "MachineSet", "MachineHealthCheck", "Machine");

    /** A manager watches these too. No test has any, so they need no schema. */
    private static final List<String> UNUSED_KINDS = List.of(
            "MachinePool.cluster.x-k8s.io",
            "MachineDrainRule.cluster.x-k8s.io",
            "ClusterResourceSet.addons.cluster.x-k8s.io",
            "ClusterResourceSetBinding.addons.cluster.x-k8s.io");

    private static final String SCHEMALESS = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: %2$ss.%3$s}
            spec:
              group: %3$s
              scope: Namespaced
              names: {kind: %1$s, plural: %2$ss}
              versions:
                - {name: v1beta1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
                - {name: v1beta2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
            """;

    private final DeploymentProcess process;

    private ClusterApiConverter(DeploymentProcess process) {
        this.process = process;
    }

    /** What a management cluster without a converter has. Skips the calling test without upstream's files. */
    public static void serveV1Beta1Alone(ApiServer server) {
        install(server.client(), null);
    }

    /** Skips the calling test without the program, or without upstream's files. */
    public static ClusterApiConverter start(ApiServer server) {
        Programs.require(PROGRAM);
        KubernetesClient client = server.client();
        Pki pki = Pki.withDefaults(Clock.systemUTC());
        Credential authority = pki.newAuthority(NAME);
        deploy(client, pki.issue(Identity.server(NAME, List.of("127.0.0.1")), authority));
        // The manager starts only once v1beta2 is served, and its port is known only then.
        try (ServerSocket placeholder = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            install(client, webhook(placeholder.getLocalPort(), authority));
            DeploymentProcess process = DeploymentProcess.start(
                    PROGRAM, server, NAMESPACE, NAME, new DeploymentProcess.Ports(List.of(), List.of(WEBHOOK_PORT)));
            install(client, webhook(process.publishedPort(WEBHOOK_PORT), authority));
            Waiting.patiently(process::assertRunning, () -> process.output().contains("Starting workers"));
            return new ClusterApiConverter(process);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void assertRunning() {
        process.assertRunning();
    }

    @Override
    public void close() {
        process.close();
    }

    private static void deploy(KubernetesClient client, Credential certificate) {
        client.resourceList(read(Workspace.checkout().resolve("packaging/manifests/cluster-api-converter.yaml")))
                .resources()
                .forEach(resource -> resource.serverSideApply());
        client.resource(new SecretBuilder()
                        .withNewMetadata()
                        .withNamespace(NAMESPACE)
                        .withName(NAME)
                        .endMetadata()
                        .addToStringData("tls.crt", certificate.certificatePem())
                        .addToStringData("tls.key", certificate.keyPem())
                        .build())
                .serverSideApply();
    }

    private static void install(KubernetesClient client, @Nullable CustomResourceConversion conversion) {
        Path folder = Workspace.upstream("crds/cluster-api");
        List<CustomResourceDefinition> crds = Stream.concat(
                        KINDS.stream()
                                .map(kind -> read(
                                        folder.resolve(kind.toLowerCase(Locale.ROOT) + "s.cluster.x-k8s.io.yaml"))),
                        UNUSED_KINDS.stream()
                                .map(name -> name.split("\\.", 2))
                                .map(name -> SCHEMALESS.formatted(name[0], name[0].toLowerCase(Locale.ROOT), name[1])))
                .map(text -> client.getKubernetesSerialization().unmarshal(text, CustomResourceDefinition.class))
                .toList();
        for (CustomResourceDefinition crd : crds) {
            crd.getSpec().setConversion(conversion);
            crd.getSpec().getVersions().forEach(version -> {
                version.setStorage(version.getName().equals("v1beta1"));
                version.setServed(version.getStorage() || conversion != null);
            });
            client.resource(crd).forceConflicts().serverSideApply();
        }
        String version = conversion == null ? "v1beta1" : "v1beta2";
        crds.forEach(crd -> Waiting.eventuallyGet(
                () -> client.getApiResources(crd.getSpec().getGroup() + "/" + version).getResources().stream()
                        .filter(resource -> resource.getName()
                                .equals(crd.getSpec().getNames().getPlural()))
                        .findFirst()
                        .orElseThrow()));
    }

    private static CustomResourceConversion webhook(int port, Credential authority) {
        return new CustomResourceConversionBuilder()
                .withStrategy("Webhook")
                .withNewWebhook()
                .withConversionReviewVersions("v1")
                .withNewClientConfig()
                .withUrl("https://127.0.0.1:%d/convert".formatted(port))
                .withCaBundle(Base64.getEncoder()
                        .encodeToString(authority.certificatePem().getBytes(UTF_8)))
                .endClientConfig()
                .endWebhook()
                .build();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
