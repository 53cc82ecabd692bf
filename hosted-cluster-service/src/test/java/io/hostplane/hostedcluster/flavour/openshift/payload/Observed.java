package io.hostplane.hostedcluster.flavour.openshift.payload;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.hostplane.api.Metadata;
import io.hostplane.testing.Registry;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What HyperShift's operator was seen to make, and the documented differences that a comparison with it allows. */
final class Observed {
    /**
     * NodePools' objects are not compared. We make no ControlPlaneComponent, and mark no Secret of the user's. The policy egress is ours alone.
     * HyperShift copies the trusted CAs from its image, and was recorded outside that.
     */
    private static final Pattern LEFT_OUT = Pattern.compile(
            "(HostedCluster|NodePool|ControlPlaneComponent|\\w*Machine\\w+) .*|Secret .*/(token|user-data)-.*"
                    + "|Secret clusters/.*-(pull-secret|ssh-key|encryption-key)|NetworkPolicy .*/egress|ConfigMap .*-trusted-ca-bundle|Namespace agents|ClusterRole hypershift-cluster-api");

    private static final Pattern BOOKKEEPING =
            Pattern.compile("hostplane\\.io/.*|.*/(desired-state-hash|config-hash|default-security-context-uid)");

    /** Defaults that HyperShift spells out where the user set nothing. */
    private static final List<String> UNSET = List.of(
            " /spec/fips = false",
            " /spec/autoscaling/scaling = \"ScaleUpAndScaleDown\"",
            " /spec/bastion/enabled = false");

    private Observed() {}

    static List<ObjectNode> read(String file) throws IOException {
        String text = Files.readString(Workspace.upstream("observed").resolve(file + ".yaml"))
                // We use the operator's image as the release names it, and one user in every namespace.
                .replaceAll("hypershift@sha256:\\w+", "hypershift:4.20.0")
                .replaceAll("value: '100\\d'", "value: '1001'")
                .replace("127.0.0.1:5000", Registry.shared().host());
        return new YAMLMapper()
                .readerFor(ObjectNode.class)
                .<ObjectNode>readValues(text)
                .readAll();
    }

    /** Every value that is compared, after its object and path. Of two versions of an object, the later counts. */
    static List<String> facts(List<ObjectNode> objects) {
        Map<String, JsonNode> result = new TreeMap<>();
        for (ObjectNode object : objects) {
            JsonNode metadata = object.path("metadata");
            String key = object.path("kind").asText() + " "
                    + (metadata.has("namespace") ? metadata.get("namespace").asText() + "/" : "")
                    + metadata.path("name").asText();
            if (!LEFT_OUT.matcher(key).matches()) {
                result.put(key, canonical("", withoutDifferences(object.deepCopy())));
            }
        }
        return result.entrySet().stream()
                .flatMap(entry -> leaves(entry.getKey() + " ", entry.getValue()))
                .filter(fact -> UNSET.stream().noneMatch(fact::endsWith))
                .toList();
    }

    private static Stream<String> leaves(String path, JsonNode node) {
        if (node.isEmpty()) {
            return Stream.of(path + " = " + node);
        }
        return node.isArray()
                ? IntStream.range(0, node.size()).boxed().flatMap(index -> leaves(path + "/" + index, node.get(index)))
                : node.propertyStream().flatMap(entry -> leaves(path + "/" + entry.getKey(), entry.getValue()));
    }

    private static ObjectNode withoutDifferences(ObjectNode object) {
        object.withObject("/metadata").retain("labels", "annotations");
        String kind = object.path("kind").asText();
        if (!kind.equals("AWSCluster")) {
            object.remove("status");
        }
        switch (kind) {
            case "AWSCluster" -> object.withObject("/status").retain("ready");
            case "Secret" ->
                object.withObject("/data")
                        .properties()
                        .forEach(entry -> entry.setValue(JsonNodeFactory.instance.textNode("redacted")));
            case "NetworkPolicy" -> {
                if (object.at("/spec/podSelector/matchExpressions") instanceof ArrayNode expressions) {
                    expressions.removeIf(
                            expression -> expression.path("key").asText().equals("app"));
                }
            }
            case "Cluster" -> object.withObject("/spec").remove(List.of("paused", "controlPlaneEndpoint"));
            case "Namespace" -> object.withObject("/metadata/annotations").remove(Metadata.CLUSTER);
            case "Deployment" ->
                object.findParents("name").forEach(parent -> ((ObjectNode) parent).remove("securityContext"));
            default -> {}
        }
        if (object.at("/spec/template/spec") instanceof ObjectNode pod) {
            pod.remove("securityContext");
        }
        return object;
    }

    /** Without empty values, and with every list in one order but those whose order counts. */
    private static JsonNode canonical(String field, JsonNode node) {
        if (node.isArray()) {
            Stream<JsonNode> items = node.valueStream().map(item -> canonical("", item));
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll((Set.of("args", "command", "containers").contains(field)
                                    ? items
                                    : items.sorted(Comparator.comparing(JsonNode::toString)))
                            .toList());
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        node.propertyStream()
                .filter(entry -> !BOOKKEEPING.matcher(entry.getKey()).matches())
                .sorted(Map.Entry.comparingByKey())
                .forEach(entry -> {
                    JsonNode value = canonical(entry.getKey(), entry.getValue());
                    // An empty selector selects everything, and an absent one nothing.
                    if (!value.isContainerNode()
                            || !value.isEmpty()
                            || entry.getKey().endsWith("Selector")) {
                        result.set(entry.getKey(), value);
                    }
                });
        return result;
    }
}
