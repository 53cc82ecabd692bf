package io.hostplane.hostedcluster.flavour.openshift;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.cluster.release.RunningControlPlanes;
import io.hostplane.hostedcluster.resource.HyperShiftAnnotations;
import io.hostplane.support.workload.PodOptions;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Limits the Pod Security level of an OpenShift cluster's namespace to what is allowed, or what it has already. */
@Component
final class PodSecurity {

    private final TenantProperties allowed;
    private final RunningControlPlanes deployed;

    PodSecurity(TenantProperties allowed, RunningControlPlanes deployed) {
        this.allowed = allowed;
        this.deployed = deployed;
    }

    void check(HostedCluster cluster) {
        if (askedLevel(cluster).equals(Optional.of(RunningControlPlanes.PRIVILEGED)) && !mayBePrivileged(cluster)) {
            throw Problem.invalid(
                    "The annotation %s/%s is privileged, which this management cluster does not allow. Use baseline, or have an administrator set %sallow-privileged."
                            .formatted(Metadata.GROUP, PodOptions.SECURITY_LEVEL, TenantProperties.PREFIX));
        }
    }

    /** A tenant chooses the operator and its labels, so those grant no more than the annotation would. */
    String securityLevel(HostedCluster cluster, OpenShiftRelease release) {
        String wanted = askedLevel(cluster)
                .orElse(
                        release.claims(OpenShiftRelease.Claim.RESTRICTED_PODS)
                                ? "restricted"
                                : RunningControlPlanes.PRIVILEGED);
        return wanted.equals(RunningControlPlanes.PRIVILEGED) && !mayBePrivileged(cluster) ? "baseline" : wanted;
    }

    private static Optional<String> askedLevel(HostedCluster cluster) {
        return HyperShiftAnnotations.value(cluster, PodOptions.SECURITY_LEVEL)
                .filter(PodOptions.SECURITY_LEVELS::contains);
    }

    private boolean mayBePrivileged(HostedCluster cluster) {
        return allowed.allowPrivileged() || deployed.isPrivileged(cluster);
    }
}
