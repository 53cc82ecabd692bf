package io.hostplane.hostedcluster.pool.platform;

import io.hostplane.hostedcluster.manifest.ExternalResource;
import io.hostplane.hostedcluster.pool.boot.PoolInput;
import java.util.List;

/** The user, or a managed service, boots the machines. */
final class WithoutMachines extends BasePlatform {
    WithoutMachines(PoolInput input, String name, List<String> architectures) {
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
