package io.hostplane.api.fleet;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.Reasons;
import io.hostplane.api.text.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands that mend what a condition reports. A message may quote a guest, so only names are taken from it, and those are quoted. */
final class Remedies {
    private static final String KEY = "([-a-z0-9]+)/([-.a-z0-9]*[a-z0-9])";
    private static final Pattern MISSING =
            Pattern.compile("\\b(Secret|ConfigMap) " + KEY + "(, [^,]*,)? (?:does not exist|is missing)");
    private static final Pattern OBJECT =
            Pattern.compile("\\b(Pod|PersistentVolumeClaim|Service|Deployment|StatefulSet|Route) " + KEY);
    private static final Pattern INSTALL =
            Pattern.compile("\\./hostplane install-programs v[.0-9]*[0-9]|\\./install-crds [a-z]+");
    private static final Pattern LOG = Pattern.compile("\\(see (/[^\\n]*?\\.log)\\)");

    private Remedies() {}

    static List<String> of(String kind, Seen object, Seen.State fault) {
        String message = fault.message();
        return first(MISSING, message, match -> create(match, fault))
                .or(() -> first(INSTALL, message, match -> List.of(match.group())))
                .or(() -> new OperationRemedies(object).of(fault))
                .or(() -> first(LOG, message, match -> List.of("tail -n 50 " + Shell.quoted(match.group(1)))))
                .or(() -> fault.reason().equals(Reasons.ETCD_DATA_LOST)
                        ? Optional.empty()
                        : first(
                                OBJECT,
                                message,
                                match -> inspect(match.group(1), match.group(2), match.group(3), fault.reason())))
                .orElseGet(() -> byReason(kind, object, fault));
    }

    static List<String> resume(Seen cluster) {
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

    static List<String> inspect(String kind, String namespace, String name, String reason) {
        List<String> commands =
                new ArrayList<>(List.of(kubectl(namespace, "describe", kind.toLowerCase(Locale.ROOT), name)));
        if (reason.equals("CrashLoopBackOff")) {
            commands.add(kubectl(namespace, "logs", name, "--all-containers", "--previous"));
        }
        if (kind.equals("PersistentVolumeClaim")) {
            commands.add("kubectl get storageclasses");
        }
        return commands;
    }

    static String kubectl(String namespace, String... words) {
        return Stream.concat(
                        namespace.isEmpty() ? Stream.of("kubectl") : Stream.of("kubectl", "-n", namespace),
                        Stream.of(words))
                .map(Shell::quoted)
                .collect(joining(" "));
    }

    private static List<String> create(MatchResult missing, Seen.State fault) {
        String namespace = missing.group(2);
        String name = missing.group(3);
        if (fault.reason().equals(Reasons.KEY_MATERIAL_LOST)) {
            return List.of("# From your backup:", kubectl(namespace, "create", "-f", name + ".yaml"));
        }
        if (missing.group().contains("pullSecret")) {
            return List.of(kubectl(
                    namespace,
                    "create",
                    "secret",
                    "generic",
                    name,
                    "--type",
                    "kubernetes.io/dockerconfigjson",
                    "--from-literal",
                    ".dockerconfigjson={\"auths\":{}}"));
        }
        return List.of(
                missing.group(1).equals("Secret")
                        ? kubectl(namespace, "create", "secret", "generic", name, "--from-file", "FILE")
                        : kubectl(namespace, "create", "configmap", name, "--from-file", "FILE"));
    }

    private static List<String> byReason(String kind, Seen object, Seen.State fault) {
        String namespace = object.namespace();
        boolean pool = kind.equals("nodepool");
        String cluster = pool ? object.text("/spec/clusterName") : object.name();
        String inGuest =
                "kubectl --kubeconfig <(hostplane kubeconfig %s -n %s) ".formatted(Shell.quoted(cluster), namespace);
        return switch (fault.reason()) {
            case Reasons.NO_NETWORK_PLUGIN -> List.of(inGuest + "apply -f CNI.yaml");
            case "NodeConditionsFailed" -> List.of(inGuest + "describe nodes");
            case Reasons.GUEST_UNREACHABLE -> List.of(inGuest + "get --raw '/readyz?verbose'");
            case Reasons.IGNITION_ENDPOINT_MISSING ->
                List.of(
                        "helm upgrade hostplane charts/hostplane -n hostplane --reuse-values --set ignition.address=HOST:PORT");
            case Reasons.ETCD_DATA_LOST -> new OperationRemedies(object).afterLostData();
            case Reasons.WAITING_FOR_AVAILABLE,
                    Reasons.ROLLING_OUT,
                    Reasons.DELETING,
                    Reasons.IN_PROGRESS,
                    Reasons.POSTPONED ->
                List.of(
                        pool && fault.message().contains("user-data")
                                ? "hostplane user-data %s -n %s".formatted(object.name(), namespace)
                                : "hostplane status %s -n %s --watch".formatted(Shell.quoted(cluster), namespace));
            case Reasons.INVALID_CONFIGURATION,
                    Reasons.INVALID_IMAGE,
                    Reasons.UNSUPPORTED,
                    Reasons.VALIDATION_FAILED,
                    Reasons.UNSUPPORTED_SKEW -> List.of(kubectl(namespace, "edit", kind, object.name()));
            default -> List.of(kubectl(namespace, "describe", kind, object.name()));
        };
    }

    private static Optional<List<String>> first(
            Pattern pattern, String message, Function<MatchResult, List<String>> commands) {
        return pattern.matcher(message).results().findFirst().map(commands);
    }
}
