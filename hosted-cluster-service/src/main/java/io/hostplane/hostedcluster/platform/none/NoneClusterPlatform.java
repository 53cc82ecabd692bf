package io.hostplane.hostedcluster.platform.none;

import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;

/** Workers that somebody else provides. */
public record NoneClusterPlatform() implements ClusterPlatform {
    @Override
    public String name() {
        return "None";
    }

    @Override
    public boolean runsKubernetesFlavour() {
        return true;
    }
}
