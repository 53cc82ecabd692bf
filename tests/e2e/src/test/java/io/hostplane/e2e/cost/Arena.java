package io.hostplane.e2e.cost;

import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.Poll;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.CrdInstaller;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Examples;
import io.hostplane.testing.MeasuredProcess;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A new management cluster with HyperShift's CRDs, and the OpenShift clusters that an operator is measured on. */
final class Arena implements AutoCloseable {
    static final String NAMESPACE = "clusters";

    /** The writers of the workload and of the floor, as many as an operator has workers. */
    private static final int WRITERS = 8;

    private static final List<String> BYSTANDERS = List.of("test", "kube-apiserver", "kube-controller-manager");
    private static final String RELEASE = Registry.shared().pushRelease("4.20.0", Registry.TODAYS_LABELS);

    private final ApiServer server = ApiServer.start();
    private final KubernetesClient client = server.client();

    Arena() {
        new CrdInstaller(client)
                .replace(Stream.of("hypershift", "cluster-api", "monitoring")
                        .flatMap(folder -> PrivateFiles.list(Workspace.upstream("crds/" + folder)).stream())
                        .map(file -> (CustomResourceDefinition)
                                ManifestReader.read(file).get(0))
                        .map(Arena::withoutConversion)
                        .toList());
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(NAMESPACE)
                        .endMetadata()
                        .build())
                .create();
        server.publishEndpoints();
    }

    static <T> void inParallel(List<T> items, Consumer<T> work) {
        ExecutorService writers = Executors.newFixedThreadPool(WRITERS);
        try {
            items.stream()
                    .map(item -> CompletableFuture.runAsync(() -> work.accept(item), writers))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            writers.shutdownNow();
        }
    }

    /** The operator's, but for those to its Lease. */
    static List<AuditLog.Request> writes(AuditLog audit) {
        return audit.writes("").stream()
                .filter(write -> BYSTANDERS.stream().noneMatch(write.userAgent()::startsWith))
                .toList();
    }

    static boolean isEvent(AuditLog.Request write) {
        return write.resource().equals("events");
    }

    ApiServer server() {
        return server;
    }

    KubernetesClient client() {
        return client;
    }

    /** Creates three Secrets for each, and returns clusters that do not exist yet. */
    List<HostedCluster> prepare(String prefix, int count) {
        List<String> names =
                IntStream.range(0, count).mapToObj(index -> prefix + index).toList();
        inParallel(
                names,
                name -> Stream.of(
                                Secrets.of(
                                        NAMESPACE,
                                        name + "-pull",
                                        Map.of(
                                                Names.PULL_SECRET_KEY,
                                                Registry.shared().pullSecret())),
                                Secrets.of(NAMESPACE, name + "-ssh", Map.of("id_rsa.pub", "ssh-ed25519 AAAA")),
                                Secrets.of(NAMESPACE, name + "-aes", Map.of("key", "0123456789abcdef")))
                        .forEach(secret -> client.resource(secret).create()));
        return names.stream()
                .map(name -> Examples.cluster(NAMESPACE, name, """
                infraID: %1$s
                release: {image: '%2$s'}
                pullSecret: {name: %1$s-pull}
                sshKey: {name: %1$s-ssh}
                secretEncryption: {type: aescbc, aescbc: {activeKey: {name: %1$s-aes}}}
                """.formatted(name, RELEASE)))
                .toList();
    }

    void create(List<HostedCluster> clusters) {
        inParallel(clusters, cluster -> client.resource(cluster).create());
    }

    /** Until that many control planes have their operator's Deployment, and the contender has nothing left to do. */
    void awaitReconciled(int clusters, MeasuredProcess operator) {
        operator.await(() -> {
            operator.awaitIdle();
            return count("/apis/apps/v1/deployments?fieldSelector=metadata.name%3Dcontrol-plane-operator") >= clusters;
        });
    }

    void deleteAll() {
        client.raw(ApiReader.path(ApiReader.HYPERSHIFT, NAMESPACE, "hostedclusters"), "DELETE", null);
        while (!Unstructured.items(ApiReader.of(client).get(ApiReader.HYPERSHIFT + "/hostedclusters?limit=1"))
                .isEmpty()) {
            Poll.pause(Duration.ofMillis(500));
        }
    }

    @Override
    public void close() {
        server.close();
    }

    private int count(String path) {
        return Unstructured.items(ApiReader.of(client).get(path)).size();
    }

    /** No webhook converts Cluster API's versions here. */
    private static CustomResourceDefinition withoutConversion(CustomResourceDefinition crd) {
        List<CustomResourceDefinitionVersion> versions = crd.getSpec().getVersions();
        if (versions.stream().anyMatch(version -> version.getName().equals("v1beta1"))) {
            versions.removeIf(version -> !version.getName().equals("v1beta1"));
            versions.get(0).setStorage(true);
        }
        return crd;
    }
}
