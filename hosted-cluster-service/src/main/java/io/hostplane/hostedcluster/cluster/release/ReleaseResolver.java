package io.hostplane.hostedcluster.cluster.release;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesMinor;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.tenant.AllowedRepositories;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.flavour.openshift.payload.Payload;
import io.hostplane.support.registry.ImageRequest;
import io.hostplane.support.registry.ReleaseImage;
import io.hostplane.support.registry.Releases;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Looks a cluster's release up, and holds it against the rules. */
@Component
public final class ReleaseResolver {
    private static final Verdict VALID =
            Verdict.good(ConditionTypes.VALID_RELEASE_IMAGE, true, "The release can be run.");

    private static final String OPERATOR_LABELS = Metadata.GROUP + "/control-plane-operator-image-labels";

    private final Releases releases;
    private final Payload payload;
    private final TenantProperties tenants;
    private final Deployed deployed;

    ReleaseResolver(Releases releases, Payload payload, TenantProperties tenants, Deployed deployed) {
        this.releases = releases;
        this.payload = payload;
        this.tenants = tenants;
        this.deployed = deployed;
    }

    /** Never waits. A refusal is added to the problems, unless it follows from one that is there. */
    public ReleaseChoice resolve(
            HostedCluster cluster, Optional<String> pullSecret, Runnable whenKnown, Problems problems) {
        String image = ReleaseChoice.image(cluster);
        if (Flavour.of(cluster) == Flavour.KUBERNETES) {
            return KubernetesVersion.ofImage(image)
                    .map(version ->
                            problems.attempt(() -> supported(cluster, version)).orElseGet(() -> refusedBy(problems)))
                    .orElseGet(() -> refused(Reasons.INVALID_IMAGE, "spec.release.image has no version."));
        }
        if (!problems.run(this::requireOpenShift)) {
            return new ReleaseChoice.Refused(
                    Verdict.unknown(ConditionTypes.VALID_RELEASE_IMAGE, "OpenShift releases are switched off."));
        }
        if (!problems.run(() -> TenantImages.requireAllowed(cluster, allowedFor(cluster)))) {
            return new ReleaseChoice.Refused(Verdict.unknown(
                    ConditionTypes.VALID_RELEASE_IMAGE, "The release is not read while an image is not allowed."));
        }
        if (pullSecret.isEmpty()) {
            return refused(
                    Reasons.SECRET_NOT_FOUND,
                    "The release cannot be read without the Secret that spec.pullSecret names.");
        }
        return problems.attempt(() -> lookUp(cluster, image, pullSecret.get(), whenKnown))
                .orElseGet(() -> refusedBy(problems));
    }

    /** The condition {@code ValidReleaseImage}. */
    public static Verdict validity(ReleaseChoice choice) {
        if (choice instanceof ReleaseChoice.Refused refused) {
            return refused.validity();
        }
        return choice instanceof ReleaseChoice.Accepted accepted
                ? KubernetesVersion.ofImage(accepted.image())
                        .flatMap(KubernetesSupport::untested)
                        .orElse(VALID)
                : VALID;
    }

    /** What can be said without a registry. */
    public void check(HostedCluster cluster, Problems problems) {
        KubernetesVersion.ofImage(ReleaseChoice.image(cluster))
                .ifPresent(version -> problems.run(() -> supported(cluster, version)));
        if (Flavour.of(cluster) == Flavour.OPENSHIFT && problems.run(this::requireOpenShift)) {
            problems.run(() -> TenantImages.requireAllowed(cluster, allowedFor(cluster)));
        }
    }

    /** The allow-list, and the images that the cluster runs already. */
    AllowedRepositories allowedFor(HostedCluster cluster) {
        Supplier<List<String>> running = SingletonSupplier.of(() -> deployed.controlPlane(cluster).stream()
                // A Kubernetes cluster's choices reach its control plane unchecked.
                .filter(controlPlane -> Flavour.ofImage(controlPlane.getSpec().releaseImage()) == Flavour.OPENSHIFT)
                .flatMap(controlPlane ->
                        Stream.concat(TenantImages.passedOnTo(controlPlane), deployed.images(controlPlane).stream()))
                .toList());
        return new AllowedRepositories(
                tenants.allowedRepositories(), image -> running.get().contains(image));
    }

    private ReleaseChoice supported(HostedCluster cluster, KubernetesVersion version) {
        KubernetesSupport.require(
                cluster,
                version,
                () -> deployed.controlPlane(cluster)
                        .filter(HostedControlPlane::hasRun)
                        .isPresent());
        return new ReleaseChoice.Accepted(ReleaseChoice.image(cluster), version.number(), Optional.empty());
    }

    private static ReleaseChoice refusedBy(Problems problems) {
        return new ReleaseChoice.Refused(problems.combined(Reasons.INVALID_IMAGE::equals)
                .map(problem -> Verdict.bad(ConditionTypes.VALID_RELEASE_IMAGE, false, problem))
                .orElse(VALID));
    }

    private void requireOpenShift() {
        if (!payload.runsOpenShift()) {
            throw Problem.unsupported(
                    "spec.release.image is not a kube-apiserver image, and OpenShift releases are switched off. Use one such as registry.k8s.io/kube-apiserver:%s, or install the chart with openshift.enabled."
                            .formatted(KubernetesMinor.DEFAULT_VERSION));
        }
    }

    private ReleaseChoice lookUp(HostedCluster cluster, String image, String pullSecret, Runnable whenKnown) {
        List<ImageContentSource> mirrors = requireNonNullElse(cluster.getSpec().imageContentSources(), List.of());
        ReleaseImage release = releases.release(new ImageRequest(image, pullSecret, mirrors), whenKnown)
                .orElse(null);
        if (release == null) {
            return new ReleaseChoice.Pending();
        }
        ReleaseRules.requireSupported(cluster, release.version());
        ReleaseRules.requireUpgradeable(cluster, release.version());
        String operator = payload.operatorImage(cluster, release)
                .orElseThrow(() -> new Problem(
                        Reasons.INVALID_IMAGE,
                        "%s has no component 'hypershift'. Choose another, or name the operator's image in the annotation %s/control-plane-operator-image."
                                .formatted(ReleaseChoice.field(cluster), Metadata.GROUP)));
        return Metadata.annotation(cluster, OPERATOR_LABELS)
                .map(ReleaseResolver::labels)
                .or(() -> releases.labels(new ImageRequest(operator, pullSecret, mirrors), whenKnown))
                .<ReleaseChoice>map(labels -> new ReleaseChoice.Accepted(
                        image, release.version(), Optional.of(new OpenShiftRelease(release, operator, labels))))
                .orElseGet(ReleaseChoice.Pending::new);
    }

    private static Map<String, String> labels(String text) {
        Map<String, String> labels = new TreeMap<>();
        for (String pair : text.isBlank() ? new String[0] : text.split(",", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length != 2) {
                throw new Problem(
                        Reasons.INVALID_IMAGE,
                        "The annotation %s holds '%s'. Write it like a=true,b=true.".formatted(OPERATOR_LABELS, pair));
            }
            labels.put(parts[0].strip(), parts[1].strip());
        }
        return labels;
    }

    private static ReleaseChoice refused(String reason, String message) {
        return new ReleaseChoice.Refused(Verdict.neutral(ConditionTypes.VALID_RELEASE_IMAGE, false, reason, message));
    }
}
