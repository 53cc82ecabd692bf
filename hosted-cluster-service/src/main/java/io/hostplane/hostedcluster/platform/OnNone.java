package io.hostplane.hostedcluster.platform;

/** Workers that somebody else provides. */
record OnNone() implements ClusterPlatform {
    @Override
    public String name() {
        return "None";
    }

    @Override
    public boolean runsKubernetesFlavour() {
        return true;
    }
}
