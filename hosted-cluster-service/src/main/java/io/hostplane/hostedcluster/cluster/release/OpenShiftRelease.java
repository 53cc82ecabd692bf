package io.hostplane.hostedcluster.cluster.release;

import io.hostplane.support.registry.ReleaseImage;
import java.util.Map;

/** The release that a control plane runs, and the image of its operator. */
public record OpenShiftRelease(ReleaseImage release, String operatorImage, Map<String, String> operatorLabels) {
    /** The capabilities that an operator's image declares, each by a label. */
    public enum Claim {
        AUTOSCALER("control-plane-operator-manages.cluster-autoscaler"),
        MACHINE_APPROVER("control-plane-operator-manages.cluster-machine-approver"),
        IGNITION("control-plane-operator-manages-ignition-server"),
        IGNITION_HEALTHZ("ignition-server-healthz-handler"),
        SIGNS_CSRS("control-plane-pki-operator-signs-csrs"),
        LABELS_MANAGEMENT_CLIENTS("control-plane-operator-applies-management-kas-network-policy-label"),
        RESTRICTED_PODS("restricted-psa");

        private final String label;

        Claim(String name) {
            this.label = "io.openshift.hypershift." + name;
        }
    }

    public boolean claims(Claim claim) {
        return operatorLabels.containsKey(claim.label);
    }
}
