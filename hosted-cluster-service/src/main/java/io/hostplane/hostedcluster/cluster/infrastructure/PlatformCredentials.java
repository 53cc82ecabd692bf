package io.hostplane.hostedcluster.cluster.infrastructure;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.flavour.ClusterFlavour;
import io.hostplane.hostedcluster.platform.spi.ClusterPlatform;
import java.util.function.Predicate;

/** Applies what gives a cluster's controllers access to its infrastructure. */
record PlatformCredentials(
        HostedCluster cluster,
        ClusterPlatform platform,
        Applier applier,
        Predicate<Class<? extends HasMetadata>> served) {
    Verdict applyAll(ClusterFlavour flavour, Problems problems) {
        try {
            platform.secrets().forEach(reference -> copy(reference.name()));
            platform.infrastructureCredentials(this::copy).forEach(this::apply);
            flavour.applyCredentials(platform, this::apply);
            return Verdict.good(
                    ConditionTypes.PLATFORM_CREDENTIALS_FOUND, true, "The platform has the credentials that it needs.");
        } catch (RuntimeException e) {
            problems.run(() -> {
                throw e;
            });
            return Verdict.bad(
                    ConditionTypes.PLATFORM_CREDENTIALS_FOUND,
                    false,
                    new Problem(Reasons.PLATFORM_CREDENTIALS_NOT_FOUND, Problem.explain(e)));
        }
    }

    private Secret copy(String name) {
        return applier.cached(Secret.class, Names.controlPlaneNamespace(cluster), name)
                .orElseThrow(() -> new Problem(
                        Reasons.SECRET_NOT_FOUND,
                        "Secret %s/%s, which the platform needs, is missing or incomplete. Create it."
                                .formatted(cluster.getMetadata().getNamespace(), name)));
    }

    private void apply(HasMetadata object) {
        if (!served.test(object.getClass())) {
            throw new Problem(
                    Reasons.CRD_NOT_INSTALLED,
                    "The management cluster does not serve %s. Install the driver that brings that CRD (see docs/openshift/overview.md)."
                            .formatted(object.getFullResourceName()));
        }
        String namespace = object.getMetadata().getNamespace();
        if (namespace != null
                && applier.cached(
                                object.getClass(),
                                namespace,
                                object.getMetadata().getName())
                        .isEmpty()
                && applier.find(Namespace.class, null, namespace).isEmpty()) {
            throw Problem.invalid(
                    "Namespace %s, which spec.platform refers to, does not exist. Create it.".formatted(namespace));
        }
        applier.createOrUpdate(object);
    }
}
