package io.hostplane.support.spec;

import static java.util.Objects.requireNonNull;

import io.hostplane.api.v1beta1.Etcd;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.SecretEncryption;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.api.value.Host;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.api.value.Networks;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns fields that a HostedCluster and its HostedControlPlane share into values. */
public final class Specs {
    private static final Pattern ETCD_URL = Pattern.compile("https://(\\[.*]|[^:]*):\\d{1,5}");

    private Specs() {}

    public static Networks networks(Networking networking) {
        return valid(() -> Networks.of(networking));
    }

    public static KubernetesVersion version(String releaseImage) {
        return KubernetesVersion.ofImage(releaseImage)
                .orElseThrow(() ->
                        Problem.invalid("spec.release.image (%s) has no version. Give it a tag of the form vX.Y.Z."
                                .formatted(releaseImage)));
    }

    public static ServicePublishing.Strategy apiServerPublishing(List<ServicePublishing> services) {
        List<ServicePublishing> entries = services.stream()
                .filter(entry -> entry.service() == ServicePublishing.Service.API_SERVER)
                .toList();
        if (entries.size() != 1) {
            throw Problem.invalid(
                    "spec.services has %d entries for APIServer, but needs exactly one. It is immutable: delete the cluster and create it again."
                            .formatted(entries.size()));
        }
        return entries.get(0).servicePublishingStrategy();
    }

    public static Optional<ServicePublishing.Strategy> konnectivityPublishing(List<ServicePublishing> services) {
        return services.stream()
                .filter(entry -> entry.service() == ServicePublishing.Service.KONNECTIVITY)
                .map(ServicePublishing::servicePublishingStrategy)
                .findFirst();
    }

    public static List<String> etcdEndpoints(Etcd.Unmanaged etcd) {
        List<String> urls = Stream.of(etcd.endpoint().split(",", -1))
                .map(url -> url.strip().replaceFirst("/$", ""))
                .toList();
        for (String url : urls) {
            Matcher parts = ETCD_URL.matcher(url);
            if (!parts.matches() || Host.parse(parts.group(1)).isEmpty()) {
                throw Problem.invalid(
                        "spec.etcd.unmanaged.endpoint holds '%s'. Write it like https://etcd.example:2379."
                                .formatted(url));
            }
        }
        return urls;
    }

    /** Turns the complaint of a value's parser into a {@link Problem}. */
    public static <T> T valid(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (IllegalArgumentException e) {
            throw Problem.invalid(requireNonNull(e.getMessage()));
        }
    }

    /** The AES-CBC settings, if Secrets are to be encrypted. */
    public static Optional<SecretEncryption.AesCbc> aesCbc(@Nullable SecretEncryption encryption) {
        if (encryption == null) {
            return Optional.empty();
        }
        if (encryption.type() != SecretEncryption.Type.AESCBC) {
            throw Problem.unsupported(
                    "spec.secretEncryption.type is kms, which Hostplane does not support. Use aescbc.");
        }
        SecretEncryption.AesCbc keys = encryption.aescbc();
        if (keys == null || NameReference.nameOf(keys.activeKey()).isEmpty()) {
            throw Problem.invalid(
                    "spec.secretEncryption.aescbc.activeKey.name is missing. Name the Secret that holds the key.");
        }
        return Optional.of(keys);
    }

    /** A control plane that was made without a HostedCluster may have its infraID alone. */
    public static String clusterId(HostedControlPlaneSpec spec) {
        return Optional.ofNullable(spec.clusterID())
                .filter(text -> !text.isEmpty())
                .orElse(spec.infraID());
    }
}
