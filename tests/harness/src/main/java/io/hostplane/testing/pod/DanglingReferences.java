package io.hostplane.testing.pod;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds what workloads name and nothing provides: volumes and their files, variables, accounts and roles. An optional reference
 * counts too, since a missing optional volume hides the image's directory behind an empty one.
 */
public final class DanglingReferences {
    private static final KubernetesSerialization JSON = new KubernetesSerialization();
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\$)\\$\\((\\w+)\\)");
    private static final Pattern PATH = Pattern.compile("(?:^|[=,])(/[-\\w./]+)");
    private static final List<Class<? extends HasMetadata>> NAMESPACED = List.of(
            Deployment.class,
            StatefulSet.class,
            DaemonSet.class,
            Job.class,
            Secret.class,
            ConfigMap.class,
            PersistentVolumeClaim.class,
            ServiceAccount.class,
            Role.class,
            RoleBinding.class);

    private final List<JsonNode> objects;
    private final SortedSet<String> missing = new TreeSet<>();

    private DanglingReferences(Collection<? extends HasMetadata> objects) {
        this.objects = objects.stream()
                .map(object -> JSON.convertValue(object, JsonNode.class))
                .toList();
    }

    /**
     * Checks the namespace's workloads, of which there must be some. A result reads like {@code cluster-api: Secret capi-webhooks-tls}.
     *
     * @param further objects to count in: of other kinds, or workloads that wait for a kubelet before they are made
     */
    public static Set<String> in(KubernetesClient client, String namespace, Collection<? extends HasMetadata> further) {
        List<HasMetadata> objects = new ArrayList<>(further);
        NAMESPACED.forEach(kind -> objects.addAll(
                client.resources(kind).inNamespace(namespace).list().getItems()));
        Stream.of(ClusterRole.class, ClusterRoleBinding.class)
                .forEach(kind -> objects.addAll(client.resources(kind).list().getItems()));
        return among(objects);
    }

    public static Set<String> in(KubernetesClient client, String namespace) {
        return in(client, namespace, List.of());
    }

    /** The same without a server, among one namespace's objects and cluster-wide ones. */
    public static Set<String> among(Collection<? extends HasMetadata> objects) {
        DanglingReferences check = new DanglingReferences(objects);
        List<JsonNode> workloads = check.objects.stream()
                .filter(object -> !object.at("/spec/template/spec/containers").isEmpty())
                .toList();
        if (workloads.isEmpty()) {
            throw new AssertionError("There is no workload to check");
        }
        workloads.forEach(workload -> check.new OfWorkload(workload).check());
        return check.missing;
    }

    private static Stream<JsonNode> each(JsonNode parent, String... lists) {
        return Stream.of(lists).flatMap(list -> parent.path(list).valueStream());
    }

    private static Optional<JsonNode> named(Stream<JsonNode> entries, JsonNode name) {
        return entries.filter(entry -> entry.path("name").equals(name)).findFirst();
    }

    private static List<String> keys(JsonNode object) {
        return Stream.of("data", "binaryData", "stringData")
                .flatMap(field -> object.path(field).propertyStream())
                .map(entry -> entry.getKey())
                .toList();
    }

    private final class OfWorkload {
        private final JsonNode workload;
        private final JsonNode pod;

        OfWorkload(JsonNode workload) {
            this.workload = workload;
            this.pod = workload.at("/spec/template/spec");
        }

        void check() {
            each(pod, "imagePullSecrets").forEach(secret -> require("Secret", secret.path("name")));
            each(pod, "volumes").forEach(this::files);
            each(pod, "initContainers", "containers").forEach(container -> {
                checkVariables(container);
                each(container, "volumeMounts").forEach(mount -> checkMount(container, mount));
            });
            if (!pod.path("serviceAccountName").asText("default").equals("default")) {
                require("ServiceAccount", pod.path("serviceAccountName")).ifPresent(this::checkRights);
            }
        }

        /** A token is mounted in order to be used, so its account must be bound to a role, and each of its roles must exist. */
        private void checkRights(JsonNode account) {
            List<JsonNode> roles = objects.stream()
                    .filter(binding -> each(binding, "subjects")
                            .anyMatch(subject -> subject.path("name").equals(account.at("/metadata/name"))
                                    && subject.path("namespace").equals(account.at("/metadata/namespace"))))
                    .map(binding -> binding.path("roleRef"))
                    .toList();
            roles.forEach(role -> require(role.path("kind").asText(), role.path("name")));
            String automount = "automountServiceAccountToken";
            if (roles.isEmpty()
                    && pod.path(automount).asBoolean(account.path(automount).asBoolean(true))) {
                report("a role for " + account.at("/metadata/name").asText());
            }
        }

        private void checkVariables(JsonNode container) {
            Set<String> defined = new HashSet<>();
            each(container, "envFrom")
                    .forEach(source -> Stream.concat(
                                    require("Secret", source.at("/secretRef/name")).stream(),
                                    require("ConfigMap", source.at("/configMapRef/name")).stream())
                            .flatMap(object -> keys(object).stream())
                            .forEach(key -> defined.add(source.path("prefix").asText() + key)));
            each(container, "env").forEach(variable -> {
                requireKey("Secret", variable.at("/valueFrom/secretKeyRef"));
                requireKey("ConfigMap", variable.at("/valueFrom/configMapKeyRef"));
                requireDefined(variable.path("value"), defined);
                defined.add(variable.path("name").asText());
            });
            each(container, "command", "args").forEach(word -> requireDefined(word, defined));
        }

        /** The volume exists, and has each file that the container's arguments and variables name in it. */
        private void checkMount(JsonNode container, JsonNode mount) {
            Optional<JsonNode> volume = named(each(pod, "volumes"), mount.path("name"))
                    .or(() -> named(
                            each(workload.path("spec"), "volumeClaimTemplates").map(claim -> claim.path("metadata")),
                            mount.path("name")));
            if (volume.isEmpty()) {
                report("volume " + mount.path("name").asText());
            }
            String directory = mount.path("mountPath").asText() + "/";
            volume.flatMap(this::files)
                    .ifPresent(files -> Stream.concat(
                                    Stream.ofNullable(mount.get("subPath")).map(JsonNode::asText),
                                    paths(container)
                                            .filter(path -> directory.equals(innermostMount(container, path)))
                                            .map(path -> path.substring(directory.length())))
                            .filter(name -> files.stream().noneMatch(file -> (file + "/").startsWith(name + "/")))
                            .forEach(name -> report("file " + directory + name)));
        }

        private Stream<String> paths(JsonNode container) {
            return Stream.concat(
                            each(container, "command", "args"),
                            each(container, "env").map(variable -> variable.path("value")))
                    .flatMap(word -> PATH.matcher(word.asText()).results())
                    .map(found -> found.group(1).replaceFirst("/$", ""));
        }

        private String innermostMount(JsonNode container, String path) {
            return each(container, "volumeMounts")
                    .map(mount -> mount.path("mountPath").asText() + "/")
                    .filter(path::startsWith)
                    .max(String::compareTo)
                    .orElse("");
        }

        /** Empty if they cannot be known. */
        private Optional<List<String>> files(JsonNode volume) {
            require("PersistentVolumeClaim", volume.at("/persistentVolumeClaim/claimName"));
            require("SecretProviderClass", volume.at("/csi/volumeAttributes/secretProviderClass"));
            if (volume.has("projected")) {
                List<Optional<List<String>>> parts = each(volume.get("projected"), "sources")
                        .map(this::files)
                        .toList();
                return parts.stream().allMatch(Optional::isPresent)
                        ? Optional.of(parts.stream()
                                .flatMap(part -> part.orElseThrow().stream())
                                .toList())
                        : Optional.empty();
            }
            return files("Secret", volume.path("secret")).or(() -> files("ConfigMap", volume.path("configMap")));
        }

        private Optional<List<String>> files(String kind, JsonNode source) {
            JsonNode name = source.has("secretName") ? source.get("secretName") : source.path("name");
            return require(kind, name).map(object -> {
                each(source, "items").forEach(item -> requireKey(object, item.path("key")));
                return source.path("items").isEmpty()
                        ? keys(object)
                        : each(source, "items")
                                .map(item -> item.path("path").asText())
                                .toList();
            });
        }

        private void requireDefined(JsonNode text, Set<String> defined) {
            VARIABLE.matcher(text.asText())
                    .results()
                    .filter(found -> !defined.contains(found.group(1)))
                    .forEach(found -> report("variable " + found.group(1)));
        }

        private void requireKey(String kind, JsonNode reference) {
            require(kind, reference.path("name")).ifPresent(object -> requireKey(object, reference.path("key")));
        }

        private void requireKey(JsonNode object, JsonNode key) {
            if (!keys(object).contains(key.asText())) {
                report("key %s of %s"
                        .formatted(key.asText(), object.at("/metadata/name").asText()));
            }
        }

        /** Empty too where nothing is named. */
        private Optional<JsonNode> require(String kind, JsonNode name) {
            Optional<JsonNode> found = objects.stream()
                    .filter(object -> object.path("kind").asText().equals(kind)
                            && object.at("/metadata/name").equals(name))
                    .findFirst();
            if (found.isEmpty() && name.isTextual()) {
                report(kind + " " + name.asText());
            }
            return found;
        }

        private void report(String what) {
            missing.add(workload.at("/metadata/name").asText() + ": " + what);
        }
    }
}
