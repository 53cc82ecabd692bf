package io.hostplane.hostedcluster.flavour.openshift.release;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.value.Flavour;
import io.hostplane.api.value.KubernetesMinor;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.common.tenant.AllowedRepositories;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.cluster.release.KubernetesSupport;
import io.hostplane.hostedcluster.cluster.release.OpenShiftRelease;
import io.hostplane.hostedcluster.cluster.release.PoolReleases;
import io.hostplane.hostedcluster.cluster.release.ReleaseChoice;
import io.hostplane.hostedcluster.cluster.release.ReleaseValidity;
import io.hostplane.hostedcluster.cluster.release.RunningControlPlanes;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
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

/** Looks up the release of an OpenShift cluster or pool, and checks it against the rules. */
@Component
public final class OpenShiftReleases {
    private static final ImageChoice OPERATOR_IMAGE = new ImageChoice("control-plane-operator-image", "hypershift");
    private static final String OPERATOR_LABELS = Metadata.GROUP + "/control-plane-operator-image-labels";

    private final Releases releases;
    private final OpenShiftProperties properties;
    private final TenantProperties tenants;
    private final RunningControlPlanes deployed;

    OpenShiftReleases(
            Releases releases,
            OpenShiftProperties properties,
            TenantProperties tenants,
            RunningControlPlanes deployed) {
        this.releases = releases;
        this.properties = properties;
        this.tenants = tenants;
        this.deployed = deployed;
    }

    /** Looks the cluster's release up, and never waits. A refusal is added to the problems, unless it follows from one of them. */
    public ReleaseChoice resolve(
            HostedCluster cluster, Optional<String> pullSecret, Runnable whenKnown, Problems problems) {
        String image = ReleaseRules.image(cluster);
        if (!problems.run(this::requireOpenShift)) {
            return new ReleaseChoice.Refused(
                    Verdict.unknown(ConditionTypes.VALID_RELEASE_IMAGE, "OpenShift releases are switched off."));
        }
        if (!problems.run(() -> TenantImages.requireAllowed(cluster, allowedFor(cluster)))) {
            return new ReleaseChoice.Refused(Verdict.unknown(
                    ConditionTypes.VALID_RELEASE_IMAGE, "The release is not read while an image is not allowed."));
        }
        if (pullSecret.isEmpty()) {
            return ReleaseValidity.refused(
                    Reasons.SECRET_NOT_FOUND,
                    "The release cannot be read without the Secret that spec.pullSecret names.");
        }
        return problems.attempt(() -> lookUp(cluster, image, pullSecret.get(), whenKnown))
                .orElseGet(() -> ReleaseValidity.refusedBy(problems));
    }

    /** Checks what needs no registry. */
    public void check(HostedCluster cluster, Problems problems) {
        // spec.controlPlaneRelease can name a kube-apiserver image, although spec.release does not.
        KubernetesVersion.ofImage(ReleaseRules.image(cluster))
                .ifPresent(version -> problems.run(() -> KubernetesSupport.require(
                        cluster,
                        version,
                        () -> deployed.controlPlane(cluster)
                                .filter(HostedControlPlane::hasRun)
                                .isPresent())));
        if (problems.run(this::requireOpenShift)) {
            problems.run(() -> TenantImages.requireAllowed(cluster, allowedFor(cluster)));
        }
    }

    /**
     * Looks a pool's release up, or throws a {@link Problem} if it cannot be run. The result is empty until a registry has answered.
     * A pool may keep an image that its token Secrets name, even if that is no longer allowed.
     */
    public Optional<PoolReleases.Choice> resolveForPool(
            NodePool pool,
            HostedCluster cluster,
            List<Secret> bootSecrets,
            Supplier<String> pullSecret,
            Runnable whenKnown) {
        String image = pool.getSpec().release().image();
        // The ignition server runs programs out of this image, in the management cluster.
        if (bootSecrets.stream()
                .noneMatch(token -> Secrets.text(token, "release").equals(Optional.of(image)))) {
            allowedFor(cluster).require(image, "spec.release.image");
        }
        String secret = pullSecret.get();
        ReleaseChoice ofCluster = resolve(cluster, Optional.of(secret), whenKnown, new Problems());
        if (ofCluster instanceof ReleaseChoice.Refused refused) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "The HostedCluster's release must be put right first. "
                            + refused.validity().message());
        }
        Optional<ReleaseImage> release = releases.release(
                new ImageRequest(
                        image, secret, requireNonNullElse(cluster.getSpec().imageContentSources(), List.of())),
                whenKnown);
        if (release.isEmpty() || !(ofCluster instanceof ReleaseChoice.Accepted accepted)) {
            return Optional.empty();
        }
        ReleaseRules.requireSupported(pool, cluster, release.get().version());
        return Optional.of(new PoolReleases.Choice(
                release.get().version(),
                release,
                accepted.openShift().orElseThrow().operatorLabels()));
    }

    /** Returns the allow-list, together with the images that the cluster runs already. */
    private AllowedRepositories allowedFor(HostedCluster cluster) {
        Supplier<List<String>> running = SingletonSupplier.of(() -> deployed.controlPlane(cluster).stream()
                // A Kubernetes cluster's choices reach its control plane unchecked.
                .filter(controlPlane -> Flavour.ofImage(controlPlane.getSpec().releaseImage()) == Flavour.OPENSHIFT)
                .flatMap(controlPlane ->
                        Stream.concat(TenantImages.passedOnTo(controlPlane), deployed.images(controlPlane).stream()))
                .toList());
        return new AllowedRepositories(
                tenants.allowedRepositories(), image -> running.get().contains(image));
    }

    private void requireOpenShift() {
        if (!properties.enabled()) {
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
        String operator = operatorImage(cluster, release)
                .orElseThrow(() -> new Problem(
                        Reasons.INVALID_IMAGE,
                        "%s has no component 'hypershift'. Choose another, or name the operator's image in the annotation %s/control-plane-operator-image."
                                .formatted(ReleaseRules.field(cluster), Metadata.GROUP)));
        return Metadata.annotation(cluster, OPERATOR_LABELS)
                .map(OpenShiftReleases::labels)
                .or(() -> releases.labels(new ImageRequest(operator, pullSecret, mirrors), whenKnown))
                .<ReleaseChoice>map(labels -> new ReleaseChoice.Accepted(
                        image, release.version(), Optional.of(new OpenShiftRelease(release, operator, labels))))
                .orElseGet(ReleaseChoice.Pending::new);
    }

    private Optional<String> operatorImage(HostedCluster cluster, ReleaseImage release) {
        return OPERATOR_IMAGE
                .find(cluster, release)
                .or(() -> Optional.ofNullable(properties.controlPlaneOperatorImage()));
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
}
