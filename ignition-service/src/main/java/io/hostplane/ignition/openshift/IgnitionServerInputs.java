package io.hostplane.ignition.openshift;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.support.workload.IgnitionServerRequest;
import java.util.Map;

/** The inputs from which one cluster's ignition server is built. */
record IgnitionServerInputs(HostedControlPlane controlPlane, IgnitionServerRequest request) {
    static final String SERVER = "ignition-server";
    static final String PROXY = "ignition-server-proxy";
    static final String DISABLE = Metadata.GROUP + "/disable-ignition-server";
    static final String DISABLE_PKI = Metadata.GROUP + "/disable-pki-reconciliation";

    HostedControlPlaneSpec spec() {
        return controlPlane.getSpec();
    }

    String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }

    /** OpenShift's own operator honours this annotation whatever its value, so Hostplane does too. */
    boolean isDisabled() {
        return Metadata.annotation(controlPlane, DISABLE).isPresent();
    }

    boolean managesPki() {
        return Metadata.annotation(controlPlane, DISABLE_PKI).isEmpty();
    }

    boolean hasProxy() {
        return spec().platform().type() != PlatformType.IBM_CLOUD;
    }

    /** The workload that workers connect to. */
    String front() {
        return hasProxy() ? PROXY : SERVER;
    }

    ObjectMeta metadata(String name) {
        return new ObjectMetaBuilder().withNamespace(namespace()).withName(name).build();
    }

    /**
     * Metadata with an owner reference, for an object that other controllers act on. It must be deleted with the
     * control plane even if the namespace stays.
     */
    ObjectMeta dependentMetadata(String name) {
        ObjectMeta owner = controlPlane.getMetadata();
        return metadata(name)
                .edit()
                .withOwnerReferences(new OwnerReference(
                        controlPlane.getApiVersion(),
                        null,
                        null,
                        controlPlane.getKind(),
                        owner.getName(),
                        owner.getUid()))
                .build();
    }

    static Map<String, String> selector(String workload) {
        return Map.of("app", workload);
    }
}
