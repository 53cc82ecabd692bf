package io.hostplane.controlplane.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Shards;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.text.KubernetesJson;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Collects the objects that make a cluster, as manifests that can be created again. It blocks. */
public final class Definition {
    /** The objects are limited in size, since a backup's manifest is read into memory whole. */
    static final int MAX_CHARACTERS = 4 << 20;

    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final String POOL = HasMetadata.getKind(NodePool.class);

    private final KubernetesClient client;
    private final HostedCluster cluster;
    private final String namespace;
    /** The objects that were found, by kind and name. */
    private final Map<String, ObjectNode> found = new LinkedHashMap<>();

    /** The JSON of each object, and the kinds and names of those that were too large. */
    public record Saved(List<String> objects, List<String> omitted) {
        public static final Saved NONE = new Saved(List.of(), List.of());
    }

    private Definition(KubernetesClient client, HostedCluster cluster) {
        this.client = client;
        this.cluster = cluster;
        this.namespace = cluster.getMetadata().getNamespace();
    }

    /**
     * Collects the objects, the HostedCluster first. Empty references and missing objects are left out.
     *
     * @param release the image that wrote the backup's data
     * @param earlier the objects of the last backup, which stand in for those that went with the cluster's deletion
     */
    public static Saved of(
            KubernetesClient client, HostedCluster cluster, String release, Supplier<List<String>> earlier) {
        Definition definition = new Definition(client, cluster);
        definition.addCluster(release);
        definition.addPools();
        definition.addReferenced(earlier);
        if (cluster.isMarkedForDeletion()) {
            definition.addDeleted(earlier.get());
        }
        definition.addPoolConfigs(earlier);
        return withinLimit(definition.found);
    }

    /** Objects that are too large are left out, since the data matters more. */
    static Saved withinLimit(Map<String, ? extends JsonNode> objects) {
        List<String> kept = new ArrayList<>();
        List<String> omitted = new ArrayList<>();
        long left = MAX_CHARACTERS;
        for (Map.Entry<String, ? extends JsonNode> object : objects.entrySet()) {
            String json = object.getValue().toString();
            if (json.length() <= left) {
                kept.add(json);
                left -= json.length();
            } else {
                omitted.add(object.getKey());
            }
        }
        return new Saved(kept, omitted);
    }

    private void addCluster(String release) {
        ObjectNode manifest = manifest(cluster, cluster.getMetadata().getName());
        manifest.withObject("/spec/release").put("image", release);
        manifest.withObject("/spec").remove("pausedUntil");
        add(manifest);
    }

    private void addPools() {
        client.resources(NodePool.class).inNamespace(namespace).list().getItems().stream()
                .filter(pool -> pool.getSpec() != null
                        && pool.getSpec()
                                .clusterName()
                                .equals(cluster.getMetadata().getName()))
                .filter(pool -> cluster.isMarkedForDeletion() || !pool.isMarkedForDeletion())
                .forEach(pool -> add(manifest(pool, pool.getMetadata().getName())));
    }

    /** The control plane's copies say what the cluster refers to. One source can have several, each with some of its entries. */
    private void addReferenced(Supplier<List<String>> earlier) {
        String own = Names.controlPlaneNamespace(cluster);
        Map<String, ObjectNode> copies = new LinkedHashMap<>();
        Stream.<HasMetadata>concat(
                        client.secrets().inNamespace(own).list().getItems().stream(),
                        client.configMaps().inNamespace(own).list().getItems().stream())
                .forEach(copy -> Metadata.annotation(copy, Metadata.COPY_OF).ifPresent(source -> {
                    ObjectNode manifest = manifest(copy, source);
                    manifest.withObject("/metadata").remove(List.of("labels", "annotations"));
                    copies.merge(key(manifest), manifest, Definition::filledUp);
                }));
        copies.values().forEach(copy -> add(whole(copy, sourceOf(copy), earlier)));
    }

    private Optional<ObjectNode> sourceOf(ObjectNode copy) {
        String name = copy.at("/metadata/name").asText();
        HasMetadata source = copy.path("kind").asText().equals(HasMetadata.getKind(Secret.class))
                ? client.secrets().inNamespace(namespace).withName(name).get()
                : client.configMaps().inNamespace(namespace).withName(name).get();
        return Optional.ofNullable(source).map(it -> manifest(it, name));
    }

    /**
     * A copy has only the entries that the control plane needs, so its source is saved. A source can be deleted along with the cluster. Then
     * the last backup has it, unless it has changed since.
     */
    static ObjectNode whole(ObjectNode copy, Optional<ObjectNode> source, Supplier<List<String>> earlier) {
        return source.map(it -> filledUp(it, copy))
                .or(() -> parsed(earlier.get())
                        .filter(saved -> key(saved).equals(key(copy))
                                && Stream.of("data", "binaryData")
                                        .allMatch(field -> saved.path(field)
                                                .properties()
                                                .containsAll(copy.path(field).properties())))
                        .findFirst())
                .orElse(copy);
    }

    /** The control plane runs on with an entry that its source has lost, and would not start without it. */
    private static ObjectNode filledUp(ObjectNode manifest, ObjectNode copy) {
        copy.path("data")
                .forEachEntry((entry, value) -> manifest.withObject("/data").putIfAbsent(entry, value));
        return manifest;
    }

    /** A namespace's deletion can take a pool before it gets to the cluster, and some tools delete all pools first. */
    private void addDeleted(List<String> earlier) {
        Namespace home = client.namespaces().withName(namespace).get();
        if ((home != null && home.isMarkedForDeletion())
                || found.values().stream()
                        .noneMatch(object -> object.path("kind").asText().equals(POOL))) {
            parsed(earlier)
                    .filter(object -> object.path("kind").asText().equals(POOL))
                    .forEach(pool -> found.putIfAbsent(key(pool), pool));
        }
    }

    private void addPoolConfigs(Supplier<List<String>> earlier) {
        List<String> names = found.values().stream()
                .filter(object -> object.path("kind").asText().equals(POOL))
                .flatMap(pool -> pool.at("/spec/config").valueStream())
                .map(reference -> reference.path("name").asText())
                .filter(Names::isName)
                .distinct()
                .toList();
        for (String name : names) {
            Optional.ofNullable(client.configMaps()
                            .inNamespace(namespace)
                            .withName(name)
                            .get())
                    .map(config -> manifest(config, name))
                    .or(() -> parsed(earlier.get())
                            .filter(object -> key(object).equals("ConfigMap " + name))
                            .findFirst())
                    .ifPresent(this::add);
        }
    }

    private void add(ObjectNode manifest) {
        found.put(key(manifest), manifest);
    }

    private ObjectNode manifest(HasMetadata object, String name) {
        ObjectNode manifest = JSON.convertValue(object, ObjectNode.class);
        manifest.remove("status");
        ObjectNode metadata =
                manifest.putObject("metadata").put("namespace", namespace).put("name", name);
        object.getMetadata().getLabels().forEach((label, value) -> {
            if (!label.startsWith(Shards.HOLDER_PREFIX)) {
                metadata.withObject("/labels").put(label, value);
            }
        });
        object.getMetadata().getAnnotations().forEach((annotation, value) -> {
            if (!isPassing(annotation, value)) {
                metadata.withObject("/annotations").put(annotation, value);
            }
        });
        return manifest;
    }

    /** Whether an annotation is a request or a controller's note, which a cluster that is created again must not inherit. */
    static boolean isPassing(String annotation, String value) {
        return annotation.startsWith(StatusAnnotations.PREFIX)
                // A copy that inherited this would delete its original's volumes.
                || (annotation.equals(GuestOptions.CLEAN_UP) && GuestOptions.cleansUp(Optional.of(value)))
                || annotation.startsWith(Metadata.GROUP + "/nodePool")
                || Set.of(Operation.HIBERNATE, Operation.SKIP_LAST_BACKUP, Metadata.HAS_BEEN_AVAILABLE)
                        .contains(annotation)
                || Stream.of(Operation.values())
                        .flatMap(operation -> operation.annotation().stream())
                        .anyMatch(annotation::equals);
    }

    private static Stream<ObjectNode> parsed(List<String> objects) {
        return objects.stream().map(json -> JSON.unmarshal(json, ObjectNode.class));
    }

    private static String key(JsonNode object) {
        return object.path("kind").asText() + " " + object.at("/metadata/name").asText();
    }
}
