package io.hostplane.hostedcluster.platform.spi;

import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;

/** The user, or a managed service, boots the machines. */
public final class WithoutMachines extends PoolPlatform {
    public WithoutMachines(PoolInput input, String name, List<String> architectures) {
        super(input, name, architectures);
    }

    @Override
    public boolean makesMachines() {
        return false;
    }

    @Override
    public List<ExternalResource> objects() {
        return List.of();
    }
}
