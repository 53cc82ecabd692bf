package io.hostplane.hostedcluster.addon.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.value.Flavour;
import io.hostplane.pki.Sha256;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Fills in what a new resource leaves out. It works on JSON, since the resource may not fit the model before that. */
final class Defaults {
    private static final String KUBEVIRT = "KubeVirt";
    private static final Set<String> WITHOUT_SPARE_MACHINES = Set.of("None", "Agent");
    private static final Map<String, String> KUBEVIRT_SERVICES = new TreeMap<>(
            Map.of("APIServer", "LoadBalancer", "Ignition", "Route", "Konnectivity", "Route", "OAuthServer", "Route"));
    private static final int GENERATED_ID_LENGTH = 10;

    private Defaults() {}

    /** The seed, from which KubeVirt's {@code generateID} is derived, must differ between requests. */
    static void ofCluster(ObjectNode spec, String defaultRelease, String seed) {
        if (!defaultRelease.isEmpty()) {
            fill(spec, "/release", "image", defaultRelease);
        }
        String image = spec.at("/release/image").asText("");
        if (image.isEmpty() || Flavour.ofImage(image) != Flavour.OPENSHIFT) {
            return;
        }
        fill(spec, "/networking", "allocateNodeCIDRs", "Disabled");
        if (!spec.at("/platform/type").asText().equals(KUBEVIRT)) {
            return;
        }
        fill(spec, "/platform/kubevirt", "generateID", Sha256.of(seed).substring(0, GENERATED_ID_LENGTH));
        if (spec.at("/dns/baseDomain").asText("").isEmpty()) {
            spec.withObject("/platform/kubevirt").putIfAbsent("baseDomainPassthrough", BooleanNode.TRUE);
        }
        ArrayNode services = spec.withArray("/services");
        KUBEVIRT_SERVICES.forEach((service, strategy) -> {
            if (services.valueStream()
                    .noneMatch(entry -> entry.path("service").asText().equals(service))) {
                services.addObject()
                        .put("service", service)
                        .putObject("servicePublishingStrategy")
                        .put("type", strategy);
            }
        });
    }

    static void ofPool(ObjectNode spec, Optional<JsonNode> clusterSpec) {
        clusterSpec.ifPresent(cluster -> {
            fill(spec, "/release", "image", cluster.at("/release/image").asText());
            fill(spec, "/platform", "type", cluster.at("/platform/type").asText());
        });
        String platform = spec.at("/platform/type").asText();
        if (platform.equals(KUBEVIRT)) {
            // The API server applies the CRD's defaults inside this block only if the block exists.
            spec.withObject("/platform/kubevirt");
        }
        fill(spec, "/management", "upgradeType", WITHOUT_SPARE_MACHINES.contains(platform) ? "InPlace" : "Replace");
    }

    private static void fill(ObjectNode spec, String parent, String field, String value) {
        if (spec.at(parent).path(field).asText("").isEmpty()) {
            spec.withObject(parent).put(field, value);
        }
    }
}
