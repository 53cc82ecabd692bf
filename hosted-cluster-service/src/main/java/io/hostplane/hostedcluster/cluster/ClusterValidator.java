package io.hostplane.hostedcluster.cluster;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.cluster.infrastructure.ClusterInfrastructure;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.fleet.SharedIngressProperties;
import io.hostplane.support.spec.Specs;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds what must be put right in a HostedCluster before anything is made. The controller and the webhook both ask it. */
@Component
public final class ClusterValidator {

    private final Flavours flavours;
    private final ClusterInfrastructure infrastructure;
    private final TenantPrivileges privileges;
    private final SharedIngressProperties sharedIngress;

    ClusterValidator(
            Flavours flavours,
            ClusterInfrastructure infrastructure,
            TenantPrivileges privileges,
            SharedIngressProperties sharedIngress) {
        this.flavours = flavours;
        this.infrastructure = infrastructure;
        this.privileges = privileges;
        this.sharedIngress = sharedIngress;
    }

    public void check(HostedCluster cluster, Optional<String> earlierImage, boolean routesServed, Problems problems) {
        ClusterFlavour flavour = flavours.of(cluster);
        ClusterChecks.run(cluster, earlierImage, problems);
        flavour.checkSpec(cluster, routesServed, problems);
        problems.run(() -> infrastructure.requirePlatform(cluster, flavour));
        privileges.check(cluster, problems);
        flavour.checkHosting(cluster, problems);
        problems.run(() -> checkSharedIngress(cluster, flavour));
    }

    private void checkSharedIngress(HostedCluster cluster, ClusterFlavour flavour) {
        if (Specs.valid(ControlPlaneOptions.of(cluster)::sharedIngress)
                && !(flavour.mayAskForSharedIngress() && sharedIngress.enabled())) {
            throw Problem.unsupported(
                    "The annotation %s is for a Kubernetes cluster, where hostplane.shared-ingress.enabled is set. Remove it, or install the chart with sharedIngress.enabled."
                            .formatted(ControlPlaneOptions.SHARED_INGRESS));
        }
    }
}
