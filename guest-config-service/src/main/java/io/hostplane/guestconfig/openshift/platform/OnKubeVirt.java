package io.hostplane.guestconfig.openshift.platform;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Kind;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import java.util.Map;

/** The guest's machines run in another cluster, whose network and storage it builds on. */
record OnKubeVirt(GuestInputs inputs) implements GuestPlatform {
    private static final String DRIVER = "csi.kubevirt.io";
    private static final String SETTINGS = "/platform/kubevirt/storageDriver";
    private static final Kind STORAGE_CLASS = new Kind("storage.k8s.io/v1", "StorageClass");
    private static final Kind SNAPSHOT_CLASS = new Kind("snapshot.storage.k8s.io/v1", "VolumeSnapshotClass");

    @Override
    public String type() {
        return "KubeVirt";
    }

    @Override
    public ObjectNode routerPublishing(String scope) {
        return JsonFields.of("/type", "NodePortService");
    }

    @Override
    public void adaptRegistry(ObjectNode spec) {
        spec.withObject("/storage/emptyDir");
    }

    /** The usual ports and ranges are taken by the network that the machines are on. */
    @Override
    public void adaptNetwork(ObjectNode enforced, ObjectNode defaults) {
        String plugin = inputs.text("/networking/networkType");
        if (plugin.equals("OpenShiftSDN")) {
            JsonFields.put(defaults, "/openshiftSDNConfig/vxlanPort", 9879);
        } else if (plugin.equals("OVNKubernetes")) {
            ObjectNode ovn = defaults.putObject("ovnKubernetesConfig")
                    .put("genevePort", 9880)
                    .put("v4InternalSubnet", "100.66.0.0/16");
            if (inputs.spec("/networking/clusterNetwork").findValuesAsText("cidr").stream()
                    .anyMatch(range -> range.contains(":"))) {
                JsonFields.put(ovn, "/ipv6/internalJoinSubnet", "fd99::/64");
            }
        }
    }

    /** The nodes' half of the CSI driver, which no operator installs. */
    @Override
    public void plan(Plan plan) {
        String mode = inputs.text(SETTINGS + "/type");
        if (mode.equals("None")) {
            return;
        }
        plan.apply(Bundle.load(OnKubeVirt.class, "kubevirt-csi"));
        if (mode.equals("Manual")) {
            mappedClasses(plan);
        } else {
            defaultClasses(plan);
        }
        ObjectNode nodes = Bundle.load(OnKubeVirt.class, "kubevirt-csi-node").get("DaemonSet");
        // The YAML gives each image by its name in the release.
        nodes.at("/spec/template/spec/containers")
                .forEach(container -> ((ObjectNode) container)
                        .put("image", inputs.image(container.path("image").asText())));
        plan.apply(nodes);
    }

    private void defaultClasses(Plan plan) {
        // The admin may choose another default.
        plan.apply(GuestObject.of(storageClass("kubevirt-csi-infra-default"))
                .defaulting(JsonFields.of(
                        "/metadata/annotations", Map.of("storageclass.kubernetes.io/is-default-class", "true"))));
        if (inputs.common().serves(SNAPSHOT_CLASS)) {
            plan.apply(snapshotClass("kubevirt-csi-snapshot"));
        }
    }

    private void mappedClasses(Plan plan) {
        for (JsonNode mapping : inputs.spec(SETTINGS + "/manual/storageClassMapping")) {
            plan.apply(JsonFields.put(
                    storageClass(mapping.path("guestStorageClassName").asText()),
                    "/parameters/infraStorageClassName",
                    mapping.path("infraStorageClassName")));
        }
        for (JsonNode mapping : inputs.spec(SETTINGS + "/manual/volumeSnapshotClassMapping")) {
            plan.apply(JsonFields.put(
                    snapshotClass(mapping.path("guestVolumeSnapshotClassName").asText()),
                    "/parameters/infraSnapshotClassName",
                    mapping.path("infraVolumeSnapshotClassName")));
        }
    }

    private static ObjectNode storageClass(String name) {
        return JsonFields.of(STORAGE_CLASS.named(name), "/parameters/bus", "scsi")
                .put("provisioner", DRIVER)
                .put("allowVolumeExpansion", true);
    }

    private static ObjectNode snapshotClass(String name) {
        return GuestObject.blank(SNAPSHOT_CLASS.named(name))
                .put("driver", DRIVER)
                .put("deletionPolicy", "Delete");
    }
}
