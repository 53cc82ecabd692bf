package io.hostplane.hostedcluster.flavour.openshift;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.SecretEncryption;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.ServiceLb;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.support.spec.Specs;
import org.jspecify.annotations.Nullable;

/** Checks what the CRD cannot check of an OpenShift cluster. */
public final class OpenShiftChecks {
    private static final int LOAD_BALANCER_PORT = 6443;

    private OpenShiftChecks() {}

    public static void run(HostedCluster cluster, boolean routesServed, Problems problems) {
        HostedClusterSpec spec = cluster.getSpec();
        problems.run(() -> ignition(spec));
        problems.run(() -> routes(spec, routesServed));
        problems.run(() -> encryption(spec.secretEncryption()));
    }

    /**
     * Refuses a load balancer that would take the management nodes' port, which OpenShift's operator fixes. A cluster that has an
     * address keeps it.
     */
    static void protectNodes(HostedCluster cluster, ApiReader management) {
        if (cluster.status().controlPlaneEndpoint() == null
                && cluster.getSpec().services().stream()
                        .anyMatch(entry -> entry.service() == ServicePublishing.Service.API_SERVER
                                && entry.servicePublishingStrategy().type() == ServicePublishing.Type.LOAD_BALANCER)) {
            ServiceLb.find(management)
                    .flatMap(it -> it.objectionTo(LOAD_BALANCER_PORT))
                    .ifPresent(objection -> {
                        throw Problem.unsupported(
                                "spec.services publishes APIServer as a LoadBalancer. %s Create the cluster again with NodePort, or switch ServiceLB off."
                                        .formatted(objection));
                    });
        }
    }

    private static void ignition(HostedClusterSpec spec) {
        boolean published = spec.services().stream()
                .filter(entry -> entry.service() == ServicePublishing.Service.IGNITION)
                .map(entry -> entry.servicePublishingStrategy().type())
                .anyMatch(type -> type == ServicePublishing.Type.ROUTE || type == ServicePublishing.Type.NODE_PORT);
        if (!published && spec.platform().type() != PlatformType.IBM_CLOUD) {
            throw Problem.invalid(
                    "spec.services must publish Ignition as Route or NodePort. It is immutable: create the cluster again.");
        }
    }

    private static void routes(HostedClusterSpec spec, boolean served) {
        if (!served
                && spec.services().stream()
                        .anyMatch(entry -> entry.servicePublishingStrategy().type() == ServicePublishing.Type.ROUTE)) {
            throw Problem.invalid(
                    "spec.services asks for a Route, and the management cluster serves no route.openshift.io. Install a router, or create the cluster with NodePort or LoadBalancer.");
        }
    }

    private static void encryption(@Nullable SecretEncryption encryption) {
        if (encryption == null || encryption.type() != SecretEncryption.Type.KMS) {
            Specs.aesCbc(encryption);
        } else if (encryption.kms() == null) {
            throw Problem.invalid("spec.secretEncryption.kms is missing. Name the provider and its key.");
        }
    }
}
