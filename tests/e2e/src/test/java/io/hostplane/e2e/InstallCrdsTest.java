package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Identity;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Programs;
import io.hostplane.testing.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The script, with a repository of the test's own in the place of HyperShift's. */
class InstallCrdsTest {
    private static final String CONVERTER = "hostplane-cluster-api";
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);
    private static final String CRD = """
            apiVersion: apiextensions.k8s.io/v1
            kind: CustomResourceDefinition
            metadata: {name: PLURAL.GROUP}
            spec:
              group: GROUP
              scope: Namespaced
              names: {plural: PLURAL, kind: PLURALkind}
              versions:
                - {name: v1beta1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
                - {name: v1beta2, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}
            """;

    @TempDir
    Path directory;

    @Test
    void itInstallsASetWithAConverterAndLeavesOthersCrdsAlone() throws IOException {
        Programs.require("openssl");
        Programs.require("git");
        Path source = Files.createDirectory(directory.resolve("their source"));
        write(source, "cluster-api", "clusters", "cluster.x-k8s.io");
        String theirs = write(source, "cluster-api", "machines", "cluster.x-k8s.io");
        write(source, "cluster-api-provider-azure", "azureclusters", "infrastructure.cluster.x-k8s.io");
        write(source, "cluster-api-provider-kubevirt", "kubevirtclusters", "infrastructure.cluster.x-k8s.io");
        git(source, "init");
        git(source, "add", ".");
        git(
                source,
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgsign=false",
                "commit",
                "--message=CRDs");
        String pinned = source + "#" + git(source, "rev-parse", "HEAD").strip();

        try (ApiServer server = ApiServer.start()) {
            var crds = server.client().apiextensions().v1().customResourceDefinitions();
            server.client().resource(theirs).create();

            assertThat(install(server, source.toString(), "azure").failed()).contains("cannot fetch commit 3ee9615567");
            assertThat(install(server, pinned, "azur").output()).contains("no set \"azur\"");
            assertThat(crds.withName("clusters.cluster.x-k8s.io").get()).isNull();

            install(server, pinned, "azure").succeeded();
            assertThat(install(server, pinned, "azure").succeeded()).containsOnlyOnce("somebody else's");

            CustomResourceDefinition provider = crds.withName("azureclusters.infrastructure.cluster.x-k8s.io")
                    .require();
            assertThat(served(provider)).containsExactly("v1beta2");
            assertThat(provider.getMetadata().getLabels()).containsEntry("cluster.x-k8s.io/v1beta1", "v1beta2");
            assertThat(served(crds.withName("clusters.cluster.x-k8s.io").require()))
                    .containsExactly("v1beta1");
            assertThat(served(crds.withName("machines.cluster.x-k8s.io").require()))
                    .containsExactly("v1beta1", "v1beta2");
            assertThat(crds.withName("kubevirtclusters.infrastructure.cluster.x-k8s.io")
                            .get())
                    .isNull();

            addsTheConverterWhereAPodCanRun(server, pinned);
        }
    }

    private void addsTheConverterWhereAPodCanRun(ApiServer server, String source) {
        KubernetesClient client = server.client();
        var clusters = client.resources(CustomResourceDefinition.class).withName("clusters.cluster.x-k8s.io");
        var converter = client.apps().deployments().inNamespace(CONVERTER).withName("converter");
        assertThat(converter.get()).isNull();
        client.resource(new NodeBuilder()
                        .withNewMetadata()
                        .withName("a")
                        .endMetadata()
                        .build())
                .create();

        assertThat(install(server, source, "--timeout", "1s", "--converter-image", "mirror.test/capi:1", "cluster-api")
                        .failed())
                .contains("the converter has not started");
        assertThat(served(clusters.require())).containsExactly("v1beta1");

        converter
                .subresource("status")
                .patch(MERGE, "{\"status\":{\"conditions\":[{\"type\":\"Available\",\"status\":\"True\"}]}}");
        install(server, source, "cluster-api").succeeded();
        assertThat(served(clusters.require())).containsExactly("v1beta1", "v1beta2");
        assertThat(clusters.require().getStatus().getStoredVersions()).containsExactly("v1beta1");
        assertThat(converter
                        .require()
                        .getSpec()
                        .getTemplate()
                        .getSpec()
                        .getContainers()
                        .get(0)
                        .getImage())
                .isEqualTo("mirror.test/capi:1");
        var webhook = clusters.require().getSpec().getConversion().getWebhook().getClientConfig();
        Secret secret =
                client.secrets().inNamespace(CONVERTER).withName("converter").require();
        assertThat(webhook.getCaBundle()).isEqualTo(secret.getData().get("tls.crt"));
        assertThat(Identity.of(Secrets.credential(secret).certificate()).hosts())
                .containsExactly("%s.%s.svc"
                        .formatted(
                                webhook.getService().getName(),
                                webhook.getService().getNamespace()));

        // A Cluster API that is installed later takes the conversion over.
        clusters.patch(
                MERGE,
                "{\"spec\":{\"conversion\":{\"webhook\":{\"clientConfig\":{\"service\":{\"namespace\":\"capi-system\"}}}}}}");
        CustomResourceDefinition theirs = clusters.require();
        install(server, source, "cluster-api").succeeded();
        assertThat(clusters.require().getSpec()).isEqualTo(theirs.getSpec());
    }

    private Command install(ApiServer server, String source, String... arguments) {
        return Command.run(
                Map.of(
                        "PATH",
                                Workspace.programs(UserCache.DEFAULT_VERSION)
                                        + File.pathSeparator
                                        + System.getenv("PATH"),
                        "KUBECONFIG", server.kubeconfig().toString(),
                        "KUBECACHEDIR", directory.resolve("cache").toString()),
                "",
                Stream.concat(
                                Stream.of(
                                        Workspace.checkout()
                                                .resolve("install-crds")
                                                .toString(),
                                        "--hypershift",
                                        source),
                                Stream.of(arguments))
                        .toList());
    }

    private static String write(Path source, String folder, String plural, String group) throws IOException {
        String crd = CRD.replace("PLURAL", plural).replace("GROUP", group);
        Files.writeString(
                Files.createDirectories(source.resolve("cmd/install/assets/crds/" + folder))
                        .resolve(plural + ".yaml"),
                crd);
        return crd;
    }

    private static String git(Path repository, String... arguments) {
        return Command.run(
                        Map.of(),
                        "",
                        Stream.concat(Stream.of("git", "-C", repository.toString()), Stream.of(arguments))
                                .toList())
                .succeeded();
    }

    private static Stream<String> served(CustomResourceDefinition crd) {
        return crd.getSpec().getVersions().stream()
                .filter(CustomResourceDefinitionVersion::getServed)
                .map(CustomResourceDefinitionVersion::getName);
    }
}
