package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Reasons;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.support.registry.ReleaseImage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Plans the objects that the guest's cluster version operator reads, and deletes the obsolete ones that it leaves behind. */
final class Versions {
    private static final ObjectName VERSION =
            GlobalConfig.kind("ClusterVersion").named("version");

    /** These capabilities are requested until the version operator has reported those of its release. */
    private static final List<String> CAPABILITIES = List.of(
            "Build",
            "CSISnapshot",
            "CloudControllerManager",
            "CloudCredential",
            "Console",
            "DeploymentConfig",
            "ImageRegistry",
            "Ingress",
            "Insights",
            "MachineAPI",
            "NodeTuning",
            "OperatorLifecycleManager",
            "OperatorLifecycleManagerV1",
            "Storage",
            "marketplace",
            "openshift-samples");

    private static final List<String> ONLY_ON_REQUEST = List.of("baremetal", "ClusterAPI", "CompatibilityRequirements");

    private Versions() {}

    /** The control plane chooses the release, so an update that the guest's admin asks for is withdrawn. */
    static void clusterVersion(GuestInputs inputs, Plan plan) {
        ObjectNode version = JsonFields.of(VERSION, "/spec/clusterID", inputs.spec("/clusterID"));
        JsonFields.put(version, "/spec/channel", inputs.spec("/channel"));
        JsonFields.put(version, "/spec/upstream", inputs.spec("/updateService"));
        JsonFields.put(version, "/spec/capabilities/baselineCapabilitySet", "None");
        JsonFields.put(version, "/spec/capabilities/additionalEnabledCapabilities", capabilities(inputs));
        GuestObject object = JsonFields.owning(version, "channel", "upstream", "desiredUpdate");
        plan.apply(
                inputs.text("/clusterID").isEmpty()
                        ? object.initially(JsonFields.of(
                                "/spec/clusterID", inputs.metadata().getUid()))
                        : object);
    }

    /**
     * Plans the ClusterOperators of components that run in the control plane. The version operator waits for them, and
     * nothing in the guest reports them.
     */
    static void clusterOperators(GuestInputs inputs, Plan plan) {
        ReleaseImage release = inputs.release();
        Map<String, String> versions = new HashMap<>(release.componentVersions());
        versions.put("release", release.version());
        for (ObjectNode operator :
                Bundle.load(Versions.class, "cluster-operators").objects()) {
            ObjectNode status = (ObjectNode) operator.remove("status");
            // The YAML gives each version by the name of the component that has it.
            status.withArray("/versions")
                    .removeIf(operand ->
                            !versions.containsKey(operand.path("version").asText()));
            status.path("versions")
                    .forEach(operand -> ((ObjectNode) operand)
                            .put("version", versions.get(operand.path("version").asText())));
            for (String type : List.of("Available", "Progressing", "Degraded", "Upgradeable")) {
                status.withArray("/conditions")
                        .addObject()
                        .put("type", type)
                        .put("status", type.equals("Available") || type.equals("Upgradeable") ? "True" : "False")
                        .put("reason", Reasons.AS_EXPECTED)
                        .put("lastTransitionTime", inputs.metadata().getCreationTimestamp());
            }
            plan.apply(GuestObject.of(operator).withStatus(status));
        }
    }

    /**
     * Deletes the operators that have moved to the control plane. It waits for the new version operator, since an older
     * one would recreate them.
     */
    static void obsolete(GuestInputs inputs, Plan plan) {
        String desired = live(inputs).at("/status/desired/version").asText();
        if (desired.isEmpty() || !desired.equals(inputs.release().version())) {
            return;
        }
        (GuestPlatform.of(inputs).hostsStorage() ? List.of("obsolete", "obsolete-storage") : List.of("obsolete"))
                .stream()
                        .flatMap(name -> Bundle.load(Versions.class, name).objects().stream())
                        .forEach(object -> plan.add(new Plan.DeleteOnce(ObjectName.of(object))));
    }

    private static Set<String> capabilities(GuestInputs inputs) {
        List<String> known = JsonFields.texts(live(inputs).at("/status/capabilities/knownCapabilities"));
        Set<String> wanted = new TreeSet<>(known.isEmpty() ? CAPABILITIES : known);
        wanted.removeIf(name -> ONLY_ON_REQUEST.contains(name) || !inputs.hasCapability(name));
        JsonFields.texts(inputs.spec("/capabilities/enabled")).stream()
                .filter(name -> known.isEmpty() || known.contains(name))
                .forEach(wanted::add);
        return wanted;
    }

    private static JsonNode live(GuestInputs inputs) {
        return inputs.guest(VERSION).orElseGet(Json::object);
    }
}
