package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.hostedcluster.resource.ExternalResource;

/** OpenShift's Machine API. */
public final class MachineApi {
    public static final String NAMESPACE = "openshift-machine-api";
    public static final String GROUP = "machine.openshift.io";

    private MachineApi() {}

    /** A set of identical machines in one zone. */
    @Group(GROUP)
    @Version("v1beta1")
    @Kind("MachineSet")
    @Plural("machinesets")
    public static final class MachineSet extends ExternalResource implements Namespaced {
        public String name() {
            return getMetadata().getName();
        }

        public int replicas() {
            return spec().path("replicas").asInt();
        }

        /** Returns a label of the set's nodes, or the empty string. */
        public String nodeLabel(String name) {
            return spec().at("/template/spec/metadata/labels").path(name).asText("");
        }

        public boolean hasNonServingNodes() {
            return spec().at("/template/metadata/labels")
                    .path(GROUP + "/cluster-api-machine-type")
                    .asText("")
                    .startsWith("non-serving");
        }
    }

    /** The machine of one node. */
    @Group(GROUP)
    @Version("v1beta1")
    @Kind("Machine")
    @Plural("machines")
    public static final class Machine extends ExternalResource implements Namespaced {}
}
