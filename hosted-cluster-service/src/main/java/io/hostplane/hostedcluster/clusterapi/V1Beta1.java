package io.hostplane.hostedcluster.clusterapi;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.hostedcluster.resource.ExternalResource;

/** Cluster API's kinds in v1beta1, which it serves up to its release 1.15. */
public final class V1Beta1 {
    private static final String VERSION = "v1beta1";

    private V1Beta1() {}

    /** What machines belong to. */
    @Group(ClusterApi.GROUP)
    @Version(VERSION)
    @Kind("Cluster")
    @Plural("clusters")
    public static final class Cluster extends ExternalResource implements Namespaced {}

    /** Replaces its machines when their template changes. */
    @Group(ClusterApi.GROUP)
    @Version(VERSION)
    @Kind("MachineDeployment")
    @Plural("machinedeployments")
    public static final class MachineDeployment extends ExternalResource implements Namespaced {}

    /** Keeps a number of machines. */
    @Group(ClusterApi.GROUP)
    @Version(VERSION)
    @Kind("MachineSet")
    @Plural("machinesets")
    public static final class MachineSet extends ExternalResource implements Namespaced {}

    /** Replaces the machines whose nodes stay unready. */
    @Group(ClusterApi.GROUP)
    @Version(VERSION)
    @Kind("MachineHealthCheck")
    @Plural("machinehealthchecks")
    public static final class MachineHealthCheck extends ExternalResource implements Namespaced {}

    /** One worker. */
    @Group(ClusterApi.GROUP)
    @Version(VERSION)
    @Kind("Machine")
    @Plural("machines")
    public static final class Machine extends ExternalResource implements Namespaced {}
}
