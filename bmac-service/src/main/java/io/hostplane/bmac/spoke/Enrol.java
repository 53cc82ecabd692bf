package io.hostplane.bmac.spoke;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Reasons;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Gives the spoke a BareMetalHost and a Machine, by which it approves the node's certificate requests. The result is
 * false if the spoke has no Machine API.
 *
 * @param spec the spec of the host in the management cluster
 * @param hardware the host's hardware details
 */
public record Enrol(String cluster, String host, String role, JsonNode spec, String hardware)
        implements SpokeTask<Boolean> {
    private static final String NAMESPACE = "openshift-machine-api";
    private static final Kind HOST = new Kind("metal3.io/v1alpha1", "BareMetalHost");
    private static final Kind MACHINE = new Kind("machine.openshift.io/v1beta1", "Machine");
    private static final String MACHINE_TYPE = "machine.openshift.io/cluster-api-machine-type";

    @Override
    public Boolean run(RemoteApi spoke) {
        if (!spoke.serves(MACHINE) || !spoke.serves(HOST)) {
            return false;
        }
        ObjectNode machine = machine(master(spoke));
        createOrPatch(spoke, spokeHost());
        createOrPatch(spoke, machine);
        return true;
    }

    /** The spoke's copy of the host. It has no BMC, since the spoke must not hold the management cluster's credentials. */
    ObjectNode spokeHost() {
        ObjectNode manifest = manifest(HOST, host);
        manifest.withObject("/metadata/annotations")
                .put(MetadataKeys.INSPECT, "disabled")
                .put(MetadataKeys.HARDWARE, hardware);
        ObjectNode copy = Json.merged(Json.object(), spec);
        copy.remove(List.of("externallyProvisioned", BareMetalHost.INSPECTION_MODE));
        copy.putObject("bmc").put("address", "").put("credentialsName", "");
        copy.putObject("consumerRef")
                .put("apiVersion", MACHINE.apiVersion())
                .put("kind", MACHINE.kind())
                .put("namespace", NAMESPACE)
                .put("name", machineName());
        return manifest.set("spec", copy);
    }

    /** The new Machine, which copies its image from a control-plane Machine. */
    ObjectNode machine(JsonNode master) {
        JsonNode image = master.at("/spec/providerSpec/value/image");
        if (!image.isObject()) {
            throw Problem.invalid("Its %s has no object at spec.providerSpec.value.image. Add one, which may be empty."
                    .formatted(ObjectName.of(master)));
        }
        ObjectNode manifest = manifest(MACHINE, machineName());
        manifest.withObject("/metadata/annotations").put("metal3.io/BareMetalHost", NAMESPACE + "/" + host);
        manifest.withObject("/metadata/labels")
                .put("machine.openshift.io/cluster-api-cluster", cluster)
                .put("machine.openshift.io/cluster-api-machine-role", role)
                .put(MACHINE_TYPE, role);
        manifest.withObject("/spec/providerSpec/value")
                .put("apiVersion", "baremetal.cluster.k8s.io/v1alpha1")
                .put("kind", "BareMetalMachineProviderSpec")
                .putObject("image")
                .put("checksum", image.path("checksum").asText(""))
                .put("url", image.path("url").asText(""));
        return manifest;
    }

    private String machineName() {
        return cluster + "-" + host;
    }

    private static JsonNode master(RemoteApi spoke) {
        AtomicReference<JsonNode> first = new AtomicReference<>();
        spoke.select(
                MACHINE,
                "labelSelector=" + RemoteApi.encode(MACHINE_TYPE + "=master"),
                machine -> first.compareAndSet(null, machine));
        return Optional.ofNullable(first.get())
                .orElseThrow(() -> new Problem(
                        Reasons.NOT_FOUND,
                        "It has no Machine with the label %s=master, whose image a new one copies. Label one."
                                .formatted(MACHINE_TYPE)));
    }

    private static ObjectNode manifest(Kind kind, String name) {
        ObjectNode manifest = Json.object().put("apiVersion", kind.apiVersion()).put("kind", kind.kind());
        manifest.putObject("metadata").put("namespace", NAMESPACE).put("name", name);
        return manifest;
    }

    /** This is not a server-side apply, which would fail on a field that the spoke's metal3 does not know. */
    private static void createOrPatch(RemoteApi spoke, ObjectNode wanted) {
        Optional<ObjectNode> live = spoke.get(ObjectName.of(wanted));
        if (live.isEmpty()) {
            spoke.create(wanted);
        } else if (!Json.contains(live.get(), wanted)) {
            spoke.patch(live.get(), wanted);
        }
    }
}
