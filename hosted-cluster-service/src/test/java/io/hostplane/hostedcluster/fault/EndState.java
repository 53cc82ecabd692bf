package io.hostplane.hostedcluster.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import io.fabric8.kubernetes.api.model.rbac.ClusterRole;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.support.workload.Workloads;
import io.hostplane.testing.ClusterHandle;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every field of every object of one cluster, without what differs between any two: names made of UIDs, versions and times. */
final class EndState {
    private static final List<Class<? extends HasMetadata>> BESIDE_THE_CLUSTER =
            List.of(HostedCluster.class, NodePool.class, Secret.class, ConfigMap.class);
    private static final List<Class<? extends HasMetadata>> IN_THE_CONTROL_PLANE = List.of(
            HostedControlPlane.class,
            Secret.class,
            ConfigMap.class,
            Deployment.class,
            Service.class,
            ServiceAccount.class,
            NetworkPolicy.class,
            Role.class,
            RoleBinding.class,
            V1Beta1.Cluster.class,
            ExternalResource.AwsCluster.class);
    private static final List<Class<? extends HasMetadata>> OF_NO_NAMESPACE =
            List.of(Namespace.class, ClusterRole.class, ClusterRoleBinding.class);
    private static final Set<String> BOOKKEEPING =
            Set.of("resourceVersion", "generation", "managedFields", Metadata.APPLIED_HASH);
    /** That these are set is compared, and not to what. */
    private static final Set<String> ARBITRARY = Set.of(
            "creationTimestamp",
            "deletionTimestamp",
            "lastTransitionTime",
            "startedTime",
            "completionTime",
            BootNames.TOKEN_GENERATED,
            BootNames.TOKEN_EXPIRES,
            "clusterIP",
            "clusterIPs");

    private final ClusterHandle cluster;
    private final Map<String, String> aliases = new LinkedHashMap<>();
    private final Map<String, String> fields = new TreeMap<>();

    private EndState(ClusterHandle cluster) {
        this.cluster = cluster;
        Map<String, JsonNode> objects = new TreeMap<>();
        BESIDE_THE_CLUSTER.forEach(kind -> list(kind, "/namespaces/" + cluster.namespace(), "", objects));
        IN_THE_CONTROL_PLANE.forEach(kind -> list(kind, "/namespaces/" + cluster.controlPlaneNamespace(), "", objects));
        OF_NO_NAMESPACE.forEach(kind -> list(kind, "", "?labelSelector=" + Metadata.CONTROLLER_LABEL, objects));
        objects.keySet().removeIf(name -> !name.contains(cluster.namespace()));
        objects.forEach((name, object) -> aliases.put(object.at("/metadata/uid").asText(), "<UID of " + name + ">"));
        objects.values().stream()
                .filter(object -> object.at("/spec/infraID").isTextual())
                .forEach(object -> aliases.put(object.at("/spec/infraID").asText(), "<infraID>"));
        aliases.put(cluster.namespace(), "<namespace>");
        objects.forEach((name, object) -> {
            if (name.startsWith("Deployment ")) {
                aliases.put(hashOfMounts(object, objects), "<hash of what it mounts>");
            }
        });
        objects.forEach((name, object) -> {
            if (name.startsWith("Secret ")) {
                decode(object);
            }
            flatten(neutral(name), object, object.at("/metadata/generation").asLong());
        });
    }

    static EndState of(Specimen specimen) {
        return new EndState(specimen.cluster());
    }

    /** Leaves out the fields whose paths pass the test. */
    EndState without(Predicate<String> paths) {
        fields.keySet().removeIf(paths);
        return this;
    }

    Set<String> paths() {
        return fields.keySet();
    }

    void assertEqualTo(EndState expected) {
        assertThat(Stream.concat(paths().stream(), expected.paths().stream())
                        .distinct()
                        .filter(path -> !Objects.equals(fields.get(path), expected.fields.get(path)))
                        .map(path -> "%n%s is %s, not %s".formatted(path, fields.get(path), expected.fields.get(path)))
                        .limit(20))
                .as("the differences of %s from %s", cluster.namespace(), expected.cluster.namespace())
                .isEmpty();
    }

    /** A kind that is not served has no objects. */
    private void list(Class<? extends HasMetadata> kind, String scope, String query, Map<String, JsonNode> objects) {
        String api = (HasMetadata.getGroup(kind).isEmpty() ? "/api/" : "/apis/") + HasMetadata.getApiVersion(kind);
        String list = cluster.management().raw(api + scope + "/" + HasMetadata.getPlural(kind) + query);
        if (list != null) {
            cluster.management()
                    .getKubernetesSerialization()
                    .unmarshal(list, JsonNode.class)
                    .path("items")
                    .forEach(object -> objects.put(
                            "%s %s/%s"
                                    .formatted(
                                            HasMetadata.getKind(kind),
                                            object.at("/metadata/namespace").asText(),
                                            object.at("/metadata/name").asText()),
                            object));
        }
    }

    /** It may be of key material. One that is out of date gets no alias, and so differs. */
    private String hashOfMounts(JsonNode object, Map<String, JsonNode> objects) {
        KubernetesSerialization json = cluster.management().getKubernetesSerialization();
        Deployment deployment = json.convertValue(object, Deployment.class);
        String prefix = " " + cluster.controlPlaneNamespace() + "/";
        Map<String, String> annotations = new TreeMap<>();
        deployment.getSpec().getTemplate().getMetadata().setAnnotations(annotations);
        Workloads.stampContent(
                deployment,
                name -> Optional.ofNullable(objects.get("Secret" + prefix + name))
                        .map(secret -> json.convertValue(secret, Secret.class).getData()),
                name -> Optional.ofNullable(objects.get("ConfigMap" + prefix + name))
                        .map(map -> json.convertValue(map, ConfigMap.class).getData()));
        return annotations.values().iterator().next();
    }

    /** Key material is random, and is told by its lack of a hash. */
    private static void decode(JsonNode secret) {
        JsonNode annotations = secret.at("/metadata/annotations");
        boolean random = annotations.has(Metadata.OWNER) && !annotations.has(Metadata.APPLIED_HASH);
        if (secret.get("data") instanceof ObjectNode data) {
            new ArrayList<>(data.properties())
                    .forEach(entry -> data.put(
                            entry.getKey(),
                            random
                                    ? "<key material>"
                                    : new String(
                                            Base64.getDecoder()
                                                    .decode(entry.getValue().asText()),
                                            UTF_8)));
        }
    }

    private void flatten(String path, JsonNode node, long generation) {
        if (node.isObject() && !node.isEmpty()) {
            node.forEachEntry((name, value) -> {
                if (name.equals("observedGeneration")) {
                    fields.put(path + "." + name, value.asLong() == generation ? "<current>" : "<earlier>");
                } else if (ARBITRARY.contains(name)) {
                    fields.put(path + "." + name, "<set>");
                } else if (!BOOKKEEPING.contains(name)) {
                    flatten(path + "." + neutral(name), value, generation);
                }
            });
        } else if (node.isArray() && !node.isEmpty()) {
            for (int i = 0; i < node.size(); i++) {
                flatten(path + "[" + neutral(keyOf(path, node.get(i), i)) + "]", node.get(i), generation);
            }
        } else {
            fields.put(path, neutral(node.toString()));
        }
    }

    /** The order of these two lists means nothing. */
    private static String keyOf(String list, JsonNode item, int index) {
        if (list.endsWith(".conditions")) {
            return item.path("type").asText();
        }
        return list.endsWith(".finalizers") ? item.asText() : String.valueOf(index);
    }

    private String neutral(String text) {
        String result = text;
        for (Map.Entry<String, String> alias : aliases.entrySet()) {
            result = result.replace(alias.getKey(), alias.getValue());
        }
        return result;
    }
}
