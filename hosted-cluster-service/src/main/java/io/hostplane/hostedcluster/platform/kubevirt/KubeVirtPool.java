package io.hostplane.hostedcluster.platform.kubevirt;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.machine.KubeVirtMachines;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.spi.CoreOsStream;
import io.hostplane.hostedcluster.platform.spi.MachineKinds;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.platform.spi.Templates;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Virtual machines, in the management cluster or in the one that the cluster's credentials name. */
public final class KubeVirtPool extends PoolPlatform {
    private static final String FIELD = "spec.platform.kubevirt";
    private static final int MAX_DEVICES = 256;

    public KubeVirtPool(PoolInput input) {
        super(input, "KubeVirt", List.of("amd64", "s390x"));
    }

    @Override
    protected void checkSettings() {
        KubeVirtMachines pool = pool();
        if (pool.rootVolume().persistent() == null) {
            throw Problem.invalid(FIELD + ".rootVolume.persistent is missing. Add it, with the volume's size.");
        }
        if (Optional.ofNullable(pool.rootVolume().cacheStrategy())
                .filter(cache -> cache.type().equals("PVC"))
                .isPresent()) {
            throw Problem.invalid(
                    FIELD
                            + ".rootVolume.cacheStrategy.type is PVC, and Hostplane keeps no such cache. Make it None, and each machine imports the boot image.");
        }
        if (!pool.attachDefaultNetwork()
                && requireNonNullElse(pool.additionalNetworks(), List.of()).isEmpty()) {
            throw Problem.invalid(
                    FIELD
                            + ".attachDefaultNetwork is false, which leaves the machines without a network. Make it true, or add additionalNetworks.");
        }
        long devices = Stream.ofNullable(pool.hostDevices())
                .flatMap(List::stream)
                .mapToLong(KubeVirtMachines.HostDevice::count)
                .sum();
        if (devices > MAX_DEVICES) {
            throw Problem.invalid(
                    "%s.hostDevices asks for %d devices. Ask for at most %d.".formatted(FIELD, devices, MAX_DEVICES));
        }
    }

    @Override
    public Optional<String> image() {
        return Optional.of(diskImage());
    }

    @Override
    public List<ExternalResource> objects() {
        checkSettings();
        ObjectNode virtualMachine =
                new VirtualMachine(input, pool(), diskImage()).template().tree();
        // The provider would check the boot by SSH, with a key that Ignition does not install.
        GoStruct machine = struct("virtualMachineTemplate", VirtualMachinePatches.apply(virtualMachine, input))
                .with("virtualMachineBootstrapCheck", struct("checkStrategy", "none"));
        return List.of(Templates.of(new MachineKinds.KubevirtMachineTemplate(), input, struct("spec", machine)));
    }

    private String diskImage() {
        return Optional.ofNullable(pool().rootVolume().diskImage())
                .map(KubeVirtMachines.DiskImage::containerDiskImage)
                .filter(image -> !image.isEmpty())
                .orElseGet(
                        () -> CoreOsStream.of(input, architecture(), FIELD + ".rootVolume.diskImage.containerDiskImage")
                                .require("KubeVirt image", "images", "kubevirt", "digest-ref"));
    }

    private KubeVirtMachines pool() {
        return ofPool(input.spec().platform().kubevirt());
    }
}
