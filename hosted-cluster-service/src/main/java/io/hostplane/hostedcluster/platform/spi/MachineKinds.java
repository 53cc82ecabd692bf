package io.hostplane.hostedcluster.platform.spi;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.hostedcluster.resource.ExternalResource;

/** The resources of Cluster API's providers that pools make. */
public final class MachineKinds {
    private static final String INFRASTRUCTURE = "infrastructure.cluster.x-k8s.io";

    private MachineKinds() {}

    /** Which Agents become machines. */
    @Group("capi-provider.agent-install.openshift.io")
    @Version("v1beta1")
    @Kind("AgentMachineTemplate")
    @Plural("agentmachinetemplates")
    public static final class AgentMachineTemplate extends ExternalResource implements Namespaced {}

    /** EC2 instances. */
    @Group(INFRASTRUCTURE)
    @Version("v1beta2")
    @Kind("AWSMachineTemplate")
    @Plural("awsmachinetemplates")
    public static final class AwsMachineTemplate extends ExternalResource implements Namespaced {}

    /** Azure's virtual machines. */
    @Group(INFRASTRUCTURE)
    @Version("v1beta1")
    @Kind("AzureMachineTemplate")
    @Plural("azuremachinetemplates")
    public static final class AzureMachineTemplate extends ExternalResource implements Namespaced {}

    /** KubeVirt's virtual machines. */
    @Group(INFRASTRUCTURE)
    @Version("v1alpha1")
    @Kind("KubevirtMachineTemplate")
    @Plural("kubevirtmachinetemplates")
    public static final class KubevirtMachineTemplate extends ExternalResource implements Namespaced {}

    /** PowerVS instances. */
    @Group(INFRASTRUCTURE)
    @Version("v1beta2")
    @Kind("IBMPowerVSMachineTemplate")
    @Plural("ibmpowervsmachinetemplates")
    public static final class IbmPowerVsMachineTemplate extends ExternalResource implements Namespaced {}

    /** A boot image to import. It is named for its build, so all pools of one release share it. */
    @Group(INFRASTRUCTURE)
    @Version("v1beta2")
    @Kind("IBMPowerVSImage")
    @Plural("ibmpowervsimages")
    public static final class IbmPowerVsImage extends ExternalResource implements Namespaced {}
}
