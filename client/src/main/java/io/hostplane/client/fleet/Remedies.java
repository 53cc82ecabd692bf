package io.hostplane.client.fleet;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.text.Shell;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Suggests the commands that fix what a condition reports. They follow from its reason and from objects, never from its message. */
final class Remedies {
    /** The reasons that Kubernetes gives for a PersistentVolumeClaim without a volume. */
    private static final Set<String> OF_CLAIMS =
            Set.of("ProvisioningFailed", "FailedBinding", "ExternalProvisioning", "Provisioning", "ClaimLost");

    private Remedies() {}

    static List<String> ofCluster(ClusterSnapshot snapshot, Unstructured.State fault) {
        Unstructured cluster = snapshot.cluster();
        OperationRemedies operations = new OperationRemedies(cluster);
        return switch (fault.reason()) {
            case Reasons.SECRET_NOT_FOUND -> createSecret(snapshot);
            case Reasons.KEY_MATERIAL_LOST -> operations.afterLostKey();
            case Reasons.ETCD_DATA_LOST -> operations.afterLostData();
            case Reasons.VERSION_NOT_INSTALLED ->
                List.of("./hostplane install-programs "
                        + KubernetesVersion.ofImage(cluster.text("/spec/release/image"))
                                .map(KubernetesVersion::toString)
                                .orElse("VERSION"));
            default ->
                operations
                        .of(fault)
                        .or(() -> ofEitherKind(cluster, "hostedcluster", cluster, fault))
                        .orElseGet(() -> fault.type().equals(ConditionTypes.DEGRADED)
                                ? inspectComponents(cluster, snapshot.pods(), fault.reason())
                                : List.of(kubectl(cluster.namespace(), "describe", "hostedcluster", cluster.name())));
        };
    }

    static List<String> ofPool(ClusterSnapshot snapshot, Unstructured pool, Unstructured.State fault) {
        boolean waitsForJoins = fault.type().equals(PoolConditions.READY)
                && fault.reason().equals(Reasons.WAITING_FOR_AVAILABLE)
                && pool.text("/spec/platform/type").equals("None");
        if (waitsForJoins) {
            return List.of("hostplane user-data %s -n %s".formatted(pool.name(), pool.namespace()));
        }
        return ofEitherKind(snapshot.cluster(), "nodepool", pool, fault)
                .orElse(List.of(kubectl(pool.namespace(), "describe", "nodepool", pool.name())));
    }

    static List<String> resume(Unstructured cluster) {
        return List.of(kubectl(
                cluster.namespace(),
                "patch",
                "hostedcluster",
                cluster.name(),
                "--type",
                "merge",
                "-p",
                "{\"spec\":{\"pausedUntil\":null}}"));
    }

    static String kubectl(String namespace, String... words) {
        return Stream.concat(
                        namespace.isEmpty() ? Stream.of("kubectl") : Stream.of("kubectl", "-n", namespace),
                        Stream.of(words))
                .map(Shell::quoted)
                .collect(joining(" "));
    }

    private static Optional<List<String>> ofEitherKind(
            Unstructured cluster, String kind, Unstructured object, Unstructured.State fault) {
        String named = "%s -n %s".formatted(Shell.quoted(cluster.name()), cluster.namespace());
        String inGuest = "kubectl --kubeconfig <(hostplane kubeconfig %s) ".formatted(named);
        return Optional.ofNullable(
                        switch (fault.reason()) {
                            case Reasons.NO_NETWORK_PLUGIN -> inGuest + "apply -f CNI.yaml";
                            case "NodeConditionsFailed" -> inGuest + "describe nodes";
                            case Reasons.GUEST_UNREACHABLE -> inGuest + "get --raw '/readyz?verbose'";
                            case Reasons.IGNITION_ENDPOINT_MISSING ->
                                "helm upgrade hostplane charts/hostplane -n hostplane --reuse-values --set ignition.address=HOST:PORT";
                            case Reasons.CRD_NOT_INSTALLED ->
                                fault.type().equals(ConditionTypes.GUEST_CONFIGURED)
                                        ? inGuest + "get crds"
                                        : "./install-crds " + crdSet(cluster, fault);
                            case Reasons.WAITING_FOR_AVAILABLE,
                                    Reasons.ROLLING_OUT,
                                    Reasons.DELETING,
                                    Reasons.IN_PROGRESS,
                                    Reasons.POSTPONED -> "hostplane status %s --watch".formatted(named);
                            case Reasons.INVALID_CONFIGURATION,
                                    Reasons.INVALID_IMAGE,
                                    Reasons.UNSUPPORTED,
                                    Reasons.VALIDATION_FAILED,
                                    Reasons.UNKNOWN_ANNOTATION,
                                    Reasons.UNSUPPORTED_SKEW ->
                                kubectl(object.namespace(), "edit", kind, object.name());
                            default -> null;
                        })
                .map(List::of);
    }

    private static String crdSet(Unstructured cluster, Unstructured.State fault) {
        String platform = cluster.text("/spec/platform/type").toLowerCase(Locale.ROOT);
        return fault.type().equals(ConditionTypes.PAYLOAD_APIS_SERVED) || platform.equals("none")
                ? "openshift"
                : Shell.quoted(platform);
    }

    private static List<String> createSecret(ClusterSnapshot snapshot) {
        Unstructured cluster = snapshot.cluster();
        if (!snapshot.pullSecretIsMissing()) {
            return List.of(
                    "# With the name of the Secret above:",
                    kubectl(cluster.namespace(), "create", "secret", "generic", "NAME", "--from-file", "FILE"));
        }
        return List.of(kubectl(
                cluster.namespace(),
                "create",
                "secret",
                "generic",
                cluster.text("/spec/pullSecret/name"),
                "--type",
                "kubernetes.io/dockerconfigjson",
                "--from-literal",
                ".dockerconfigjson={\"auths\":{}}"));
    }

    /** A component that fails and has no pod is a local process, whose log the archive holds. */
    private static List<String> inspectComponents(Unstructured cluster, List<Unstructured> pods, String reason) {
        String namespace = Names.controlPlaneNamespace(cluster.namespace(), cluster.name());
        if (OF_CLAIMS.contains(reason)) {
            return List.of(kubectl(namespace, "describe", "persistentvolumeclaims"), "kubectl get storageclasses");
        }
        if (pods.isEmpty() && reason.equals(Reasons.COMPONENT_FAILING)) {
            return List.of("hostplane dump %s -n %s".formatted(Shell.quoted(cluster.name()), cluster.namespace()));
        }
        return List.of(
                kubectl(namespace, "get", "statefulsets,deployments,pods,services"),
                kubectl(namespace, "events", "--types", "Warning"));
    }
}
