package io.hostplane.hostedcluster.platform.kubevirt;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.machine.KubeVirtMachines;
import io.hostplane.api.v1beta1.platform.KubeVirtPlatform;
import io.hostplane.hostedcluster.hypershift.go.GoQuantity;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The KubeVirt VirtualMachine that each of a pool's Machines becomes. */
record VirtualMachine(PoolInput input, KubeVirtMachines settings, String image) {
    private static final String POOL_LABEL = Metadata.GROUP + "/nodepool-name";
    private static final String ROOT_VOLUME = "rhcos";

    /** The scratch volumes of KubeVirt's pod, which need not keep an autoscaler from draining its node. */
    private static final String SCRATCH_VOLUMES =
            "private,public,sockets,virt-bin-share-dir,libvirt-runtime,ephemeral-disks,container-disks,hotplug-disks";

    /** Returns the credentials of the cluster that runs the virtual machines, unless that is the management cluster. */
    static Optional<KubeVirtPlatform.Credentials> externalInfra(HostedCluster cluster) {
        return Optional.ofNullable(cluster.getSpec().platform().kubevirt())
                .map(KubeVirtPlatform::credentials)
                .filter(credentials -> credentials.infraKubeConfigSecret() != null);
    }

    GoStruct template() {
        Map<String, String> labels =
                Map.of(POOL_LABEL, input.name(), Metadata.GROUP + "/infra-id", Identities.infraId(input.cluster()));
        Map<String, String> annotations =
                new TreeMap<>(Map.of("cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes", SCRATCH_VOLUMES));
        if (settings.attachDefaultNetwork()) {
            annotations.put("kubevirt.io/allow-pod-bridge-network-live-migration", "");
        }
        String elsewhere = externalInfra(input.cluster())
                .map(KubeVirtPlatform.Credentials::infraNamespace)
                .orElse("");
        GoStruct instance = struct("metadata", struct("labels", labels).with("annotations", annotations))
                .with("spec", instance());
        return struct("metadata", struct().unlessEmpty("namespace", elsewhere).with("labels", labels))
                .with(
                        "spec",
                        struct("runStrategy", "Always")
                                .with("template", instance)
                                .with("dataVolumeTemplates", List.of(rootVolume())));
    }

    private GoStruct instance() {
        GoStruct spread = struct("maxSkew", 1)
                .with("topologyKey", "kubernetes.io/hostname")
                .with("whenUnsatisfiable", "ScheduleAnyway")
                .with("labelSelector", struct("matchLabels", Map.of(POOL_LABEL, input.name())));
        return struct("domain", size().with("devices", devices()))
                .unlessEmpty("nodeSelector", settings.nodeSelector())
                .with("topologySpreadConstraints", List.of(spread))
                // The provider drains the guest's node before a machine that cannot migrate is evicted.
                .with("evictionStrategy", "External")
                .with("volumes", List.of(struct("name", ROOT_VOLUME).with("dataVolume", struct("name", ROOT_VOLUME))))
                .with("networks", networks());
    }

    private GoStruct size() {
        KubeVirtMachines.Compute compute = settings.compute();
        String memory = GoQuantity.ofBytes(compute.memory(), "spec.platform.kubevirt.compute.memory");
        Integer cores = compute.cores();
        if (compute.qosClass().equals("Guaranteed")) {
            GoStruct reserved =
                    struct("cpu", cores == null ? null : cores.toString()).with("memory", memory);
            return struct("resources", struct("requests", reserved).with("limits", reserved));
        }
        return struct("resources", struct())
                .withIf(cores != null, "cpu", struct("cores", cores))
                .with("memory", struct("guest", memory));
    }

    private GoStruct devices() {
        List<GoStruct> passedThrough = new ArrayList<>();
        for (KubeVirtMachines.HostDevice device :
                requireNonNullElse(settings.hostDevices(), List.<KubeVirtMachines.HostDevice>of())) {
            for (long each = 0; each < device.count(); each++) {
                passedThrough.add(struct("name", "hostdevice-" + (passedThrough.size() + 1))
                        .unlessEmpty("deviceName", device.deviceName()));
            }
        }
        return struct("disks", List.of(struct("name", ROOT_VOLUME).with("disk", struct("bus", "virtio"))))
                .with(
                        "interfaces",
                        networks().stream()
                                .map(network -> struct("name", network.tree().get("name"))
                                        .with("bridge", struct()))
                                .toList())
                .withIf(settings.networkInterfaceMultiqueue().equals("Enable"), "networkInterfaceMultiqueue", true)
                .unlessEmpty("hostDevices", passedThrough);
    }

    private List<GoStruct> networks() {
        List<GoStruct> networks = new ArrayList<>();
        if (settings.attachDefaultNetwork()) {
            networks.add(struct("name", "default").with("pod", struct()));
        }
        int number = 0;
        for (KubeVirtMachines.Network network :
                requireNonNullElse(settings.additionalNetworks(), List.<KubeVirtMachines.Network>of())) {
            number++;
            networks.add(struct("name", "iface" + number + "_" + network.name().replace('/', '-'))
                    .with("multus", struct("networkName", network.name())));
        }
        return networks;
    }

    private GoStruct rootVolume() {
        KubeVirtMachines.Claim claim = requireNonNull(settings.rootVolume().persistent());
        String size = GoQuantity.ofBytes(claim.size(), "spec.platform.kubevirt.rootVolume.persistent.size");
        GoStruct storage = struct().unlessEmpty("accessModes", claim.accessModes())
                .with("resources", struct("requests", struct("storage", size)))
                .with("storageClassName", claim.storageClass())
                .with("volumeMode", claim.volumeMode());
        GoStruct source = struct("registry", struct("url", "docker://" + image).with("pullMethod", "node"));
        return struct(
                        "metadata",
                        struct("name", ROOT_VOLUME)
                                .with("labels", Map.of(Metadata.GROUP + "/is-kubevirt-rhcos", "true")))
                .with("spec", struct("source", source).with("storage", storage));
    }
}
