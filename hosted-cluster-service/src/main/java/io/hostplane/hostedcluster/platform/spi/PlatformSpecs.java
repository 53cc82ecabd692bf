package io.hostplane.hostedcluster.platform.spi;

import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.Kms;
import io.hostplane.api.v1beta1.SecretEncryption;
import io.hostplane.common.status.Problem;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a spec that a CRD may let be absent. */
public final class PlatformSpecs {
    private PlatformSpecs() {}

    public static <T> T require(@Nullable T block, String field, String why) {
        if (block == null) {
            throw Problem.invalid("%s is missing, and %s. Add it.".formatted(field, why));
        }
        return block;
    }

    public static <T> T ofPlatform(@Nullable T block, ClusterPlatform platform) {
        return require(
                block,
                "spec.platform." + platform.name().toLowerCase(Locale.ROOT),
                "spec.platform.type is " + platform.name());
    }

    public static Optional<Kms> kms(HostedCluster cluster) {
        return Optional.ofNullable(cluster.getSpec().secretEncryption())
                .filter(encryption -> encryption.type() == SecretEncryption.Type.KMS)
                .map(SecretEncryption::kms);
    }
}
