package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Networks;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The address ranges of a new cluster. If the range of pods or of Services is null, a free one is chosen. */
public record NetworkSettings(
        @Nullable String pods,
        @Nullable String services,
        @Nullable String machines) {
    private static final List<String> POD_RANGES =
            List.of("10.132.0.0/14", "10.120.0.0/14", "10.72.0.0/14", "172.20.0.0/14", "100.96.0.0/14");

    /** The API's default, 172.31.0.0/16, is left out because every default VPC on AWS has that range. */
    private static final List<String> SERVICE_RANGES =
            List.of("10.124.0.0/16", "10.76.0.0/16", "172.29.0.0/16", "100.100.0.0/16");

    /** A default network on Google Cloud has a subnet of this range in each region, and workers may be in any of them. */
    private static final String GOOGLE_SUBNETS = "10.128.0.0/9";

    /** Writes the ranges. They cannot be changed later, so an existing cluster's ranges are the defaults. */
    void applyTo(ObjectNode networking, ManagementFacts facts, Unstructured existing) {
        Optional<String> ofPods = given(pods, existing, "clusterNetwork");
        Optional<String> ofServices = given(services, existing, "serviceNetwork");
        Optional<String> ofMachines = given(machines, existing, "machineNetwork");
        List<Cidr> taken = Stream.concat(
                        Stream.of(ofPods, ofServices, ofMachines).flatMap(Optional::stream), inUse(facts))
                .flatMap(text -> Cidr.ofRangeOrAddress(text).stream())
                .toList();
        put(networking, "clusterNetwork", ofPods.orElseGet(() -> free(POD_RANGES, taken, "--pod-cidr")));
        put(networking, "serviceNetwork", ofServices.orElseGet(() -> free(SERVICE_RANGES, taken, "--service-cidr")));
        ofMachines.ifPresent(range -> put(networking, "machineNetwork", range));
        try {
            Networks.of(Management.JSON.convertValue(networking, Networking.class));
        } catch (Networks.WrongRange e) {
            throw new ClientException(e.fault() + ". Correct --pod-cidr, --service-cidr or --machine-cidr.", e);
        }
    }

    private static Optional<String> given(@Nullable String option, Unstructured existing, String field) {
        return Optional.ofNullable(option)
                .map(String::strip)
                .or(() -> Optional.ofNullable(existing.json()
                        .at("/spec/networking/" + field + "/0/cidr")
                        .textValue()));
    }

    private static Stream<String> inUse(ManagementFacts facts) {
        return Stream.of(
                        Unstructured.items(facts.get("/apis/networking.k8s.io/v1/servicecidrs")).stream()
                                .flatMap(range -> texts(range.json().at("/spec/cidrs"))),
                        Stream.of(new Unstructured(facts.get("/api/v1/namespaces/default/services/kubernetes"))
                                        .text("/spec/clusterIP")
                                + "/12"),
                        facts.nodes().stream().flatMap(node -> texts(node.json().at("/spec/podCIDRs"))),
                        facts.nodes().stream()
                                .flatMap(ManagementFacts::addresses)
                                .map(address -> address.path("address").asText()),
                        facts
                                .get("/apis/config.openshift.io/v1/networks/cluster")
                                .at("/status/clusterNetwork")
                                .findValuesAsText("cidr")
                                .stream(),
                        facts.nodes().stream()
                                .filter(node -> node.text("/spec/providerID").startsWith("gce://"))
                                .map(unused -> GOOGLE_SUBNETS),
                        // Many network plugins publish their ranges nowhere, so the addresses of some pods stand in for
                        // them.
                        facts.get("/api/v1/namespaces/kube-system/pods?limit=50").findValuesAsText("podIP").stream())
                .flatMap(texts -> texts);
    }

    private static String free(List<String> usual, List<Cidr> taken, String option) {
        return usual.stream()
                .filter(text -> taken.stream().noneMatch(Cidr.parse(text).orElseThrow()::overlaps))
                .findFirst()
                .orElseThrow(() -> new ClientException(
                        "Each of the usual ranges overlaps one that is in use. Give one with %s.".formatted(option)));
    }

    private static void put(ObjectNode networking, String field, String range) {
        networking.putArray(field).addObject().put("cidr", range);
    }

    private static Stream<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText);
    }
}
