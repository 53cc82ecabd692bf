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

/** All that one cluster's objects are made from. */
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

    /** Payloads honour this annotation whatever its value, so we do. */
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

    /** For what others act on, and so must go with the control plane even if its namespace is kept. */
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
