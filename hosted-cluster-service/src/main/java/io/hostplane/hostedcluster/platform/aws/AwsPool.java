package io.hostplane.hostedcluster.platform.aws;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;
import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.PlatformStatus;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.api.v1beta1.machine.AwsMachines;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.AwsResource;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.spi.CoreOsStream;
import io.hostplane.hostedcluster.platform.spi.MachineKinds;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.platform.spi.Templates;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.hostedcluster.resource.Minor;
import io.hostplane.support.registry.ReleaseImage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** EC2 instances. */
public final class AwsPool extends PoolPlatform {
    private static final String SPOT = Metadata.GROUP + "/enable-spot";
    private static final String PUBLIC_ADDRESSES = Metadata.GROUP + "/aws-machine-public-ips";
    private static final String MAKES_SECURITY_GROUP = "io.openshift.hypershift.control-plane-operator-creates-aws-sg";
    private static final int DEFAULT_VOLUME_GIB = 16;

    public AwsPool(PoolInput input) {
        super(input, "AWS", List.of("amd64", "arm64"));
    }

    @Override
    protected void checkSettings() {
        cluster();
        instanceMetadata();
        if (wantsWindows() && !isOpenShift()) {
            throw Problem.invalid(
                    "spec.platform.aws.imageType is Windows, which needs an OpenShift release. Remove it.");
        }
        boolean reserves =
                placement().map(AwsMachines.Placement::capacityReservation).isPresent();
        Optional<String> version = Optional.ofNullable(input.cluster().status().version())
                .map(VersionStatus::desired)
                .map(desired -> desired.version())
                .filter(text -> !text.isEmpty())
                .or(() -> input.release().map(ReleaseImage::version));
        if (reserves
                && isOpenShift()
                && version.filter(text -> !Minor.of(text).isAtLeast(4, 19)).isPresent()) {
            throw Problem.invalid(
                    "spec.platform.aws.placement.capacityReservation needs a cluster of OpenShift 4.19 or later. Upgrade the cluster, or remove it.");
        }
    }

    @Override
    public Optional<String> image() {
        return Optional.of(ami());
    }

    @Override
    public List<Verdict> verdicts() {
        List<Verdict> verdicts = new ArrayList<>();
        if (input.spec().platform().aws() != null
                && input.cluster().getSpec().platform().aws() != null) {
            verdicts.add(AwsTags.of(cluster(), pool()).verdict());
        }
        if (hasDefaultGroup()) {
            String type = "AWSSecurityGroupAvailable";
            verdicts.add(defaultGroup()
                    .map(group -> Verdict.good(type, true, "The machines join %s.".formatted(group)))
                    .orElseGet(() -> Verdict.neutral(
                            type, false, groupAwaited().reason(), groupAwaited().message())));
        }
        return verdicts;
    }

    @Override
    public List<ExternalResource> objects() {
        InstanceMetadata metadata = instanceMetadata();
        // OpenShift's provider lets a template's tags change. The management cluster's provider does not, so there the
        // tags count for the name. The revision makes a Kubernetes pool's names differ from those of earlierTemplate.
        GoStruct named = isOpenShift()
                ? resource(Map.of(), metadata)
                : resource(tags(), metadata).with("revision", 2);
        return List.of(Templates.of(new MachineKinds.AwsMachineTemplate(), input, resource(tags(), metadata), named));
    }

    /**
     * An earlier Hostplane gave Kubernetes pools HyperShift's metadata options. A pool that asks for another hop limit drops them
     * at once.
     */
    @Override
    public Optional<EarlierTemplate> earlierTemplate() {
        InstanceMetadata earlier = InstanceMetadata.asHyperShift(input.pool());
        if (isOpenShift()
                || InstanceMetadata.askedHopLimit(input.pool()).orElse(earlier.hopLimit()) != earlier.hopLimit()) {
            return Optional.empty();
        }
        String note = earlier.equals(instanceMetadata())
                ? ""
                : "Pods can read the instance metadata until the pool's next rollout. To start one now, annotate the pool with %s=1."
                        .formatted(InstanceMetadata.HOP_LIMIT);
        return Optional.of(new EarlierTemplate(
                Templates.of(new MachineKinds.AwsMachineTemplate(), input, resource(tags(), earlier)), note));
    }

    @Override
    public Map<String, String> machineLabels() {
        Map<String, String> labels = new TreeMap<>(isOpenShift() ? GLOBAL_PULL_SECRET : Map.of());
        if (isInterruptible()) {
            labels.put(Metadata.GROUP + "/interruptible-instance", "");
        }
        return labels;
    }

    @Override
    public boolean isInterruptible() {
        return Metadata.annotation(input.pool(), SPOT).isPresent()
                || placement()
                        .map(AwsMachines.Placement::marketType)
                        .filter("Spot"::equals)
                        .isPresent();
    }

    private InstanceMetadata instanceMetadata() {
        return isOpenShift()
                ? InstanceMetadata.asHyperShift(input.pool())
                : InstanceMetadata.forKubernetes(input.pool());
    }

    private Map<String, String> tags() {
        SortedMap<String, String> tags =
                new TreeMap<>(AwsTags.of(cluster(), pool()).tags());
        tags.putIfAbsent("kubernetes.io/cluster/" + Identities.infraId(input.cluster()), "owned");
        if (isInterruptible()) {
            tags.put("aws-node-termination-handler/managed", "");
        }
        return tags;
    }

    private GoStruct resource(Map<String, String> tags, InstanceMetadata metadata) {
        GoStruct machine = struct("instanceMetadataOptions", metadata.options())
                .with("ami", struct("id", ami()))
                .with("instanceType", pool().instanceType())
                .unlessEmpty("additionalTags", tags)
                .unlessEmpty("iamInstanceProfile", instanceProfile())
                .withIf(
                        Metadata.annotation(input.cluster(), PUBLIC_ADDRESSES)
                                .filter("true"::equals)
                                .isPresent(),
                        "publicIP",
                        true)
                .unlessEmpty("additionalSecurityGroups", securityGroups())
                .with("subnet", reference(pool().subnet()))
                .with("rootVolume", rootVolume())
                // Ignition must get the user data as it is. A provider's webhook refuses the back end that HyperShift
                // names.
                .with("uncompressedUserData", true)
                .with(
                        "cloudInit",
                        struct("insecureSkipSecretsManager", true)
                                .withIf(isOpenShift(), "secureSecretsBackend", "secrets-manager"));
        placement().ifPresent(placement -> place(machine, placement));
        return struct("metadata", struct()).with("spec", machine);
    }

    private static void place(GoStruct machine, AwsMachines.Placement placement) {
        Optional<AwsMachines.Reservation> reservation = Optional.ofNullable(placement.capacityReservation());
        String market = Optional.ofNullable(placement.marketType())
                .filter(type -> !type.isEmpty())
                .or(() -> reservation.map(AwsMachines.Reservation::marketType))
                .or(() -> reservation.map(AwsMachines.Reservation::id).map(id -> "CapacityBlocks"))
                .orElse("");
        AwsMachines.Spot spot = requireNonNullElse(placement.spot(), new AwsMachines.Spot(null));
        machine.withIf(market.equals("Spot"), "spotMarketOptions", struct().unlessEmpty("maxPrice", spot.maxPrice()))
                .unlessEmpty("tenancy", placement.tenancy())
                .with(
                        "capacityReservationId",
                        reservation.map(AwsMachines.Reservation::id).orElse(null))
                .unlessEmpty(
                        "marketType",
                        Map.of("OnDemand", "OnDemand", "CapacityBlocks", "CapacityBlock")
                                .get(market))
                .unlessEmpty(
                        "capacityReservationPreference",
                        reservation.map(AwsMachines.Reservation::preference).orElse(""));
    }

    private String ami() {
        String named = pool().ami();
        if (named != null && !named.isEmpty()) {
            return named;
        }
        CoreOsStream stream = CoreOsStream.of(input, architecture(), "spec.platform.aws.ami");
        String region = cluster().region();
        return wantsWindows()
                ? stream.require(
                        "Windows AMI in " + region, "rhel-coreos-extensions", "aws-winli", "regions", region, "image")
                : stream.require("AMI in " + region, "images", "aws", "regions", region, "image");
    }

    /** HyperShift's command creates a profile with the default name. Nothing creates one for a Kubernetes cluster. */
    private String instanceProfile() {
        String named = requireNonNullElse(pool().instanceProfile(), "");
        return named.isEmpty() && isOpenShift() ? Identities.infraId(input.cluster()) + "-worker-profile" : named;
    }

    private GoStruct rootVolume() {
        AwsMachines.Volume volume = pool().rootVolume();
        if (volume == null) {
            return struct("size", DEFAULT_VOLUME_GIB);
        }
        return struct("size", volume.size())
                .with("type", volume.type().isEmpty() ? "gp3" : volume.type())
                .unlessEmpty("iops", Math.max(0, requireNonNullElse(volume.iops(), 0L)))
                .with("encrypted", volume.encrypted())
                .unlessEmpty("encryptionKey", volume.encryptionKey());
    }

    private List<GoStruct> securityGroups() {
        List<GoStruct> groups = new ArrayList<>();
        Stream.ofNullable(pool().securityGroups()).flatMap(List::stream).forEach(group -> groups.add(reference(group)));
        if (hasDefaultGroup()) {
            groups.add(struct("id", defaultGroup().orElseThrow(AwsPool::groupAwaited)));
        }
        return groups;
    }

    private static GoStruct reference(AwsResource resource) {
        return struct("id", resource.id())
                .unlessEmpty(
                        "filters",
                        Stream.ofNullable(resource.filters())
                                .flatMap(List::stream)
                                .map(filter -> struct("name", filter.name()).with("values", filter.values()))
                                .toList());
    }

    private boolean hasDefaultGroup() {
        return input.operatorLabels().containsKey(MAKES_SECURITY_GROUP);
    }

    private Optional<String> defaultGroup() {
        return Optional.ofNullable(input.cluster().status().platform())
                .map(PlatformStatus::aws)
                .map(PlatformStatus.Aws::defaultWorkerSecurityGroupID)
                .filter(id -> !id.isEmpty());
    }

    private static Problem groupAwaited() {
        return new Problem(
                "DefaultSGNotReady",
                "The cluster's control-plane-operator has not made the workers' security group yet. If this lasts, read its log.");
    }

    private boolean wantsWindows() {
        return "Windows".equals(pool().imageType());
    }

    private Optional<AwsMachines.Placement> placement() {
        return Optional.ofNullable(input.spec().platform().aws()).map(AwsMachines::placement);
    }

    private AwsMachines pool() {
        return ofPool(input.spec().platform().aws());
    }

    private AwsPlatform cluster() {
        return ofCluster(input.cluster().getSpec().platform().aws());
    }
}
