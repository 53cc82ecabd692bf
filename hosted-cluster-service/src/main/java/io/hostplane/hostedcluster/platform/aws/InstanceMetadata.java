package io.hostplane.hostedcluster.platform.aws;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import java.util.Locale;
import java.util.Optional;

/**
 * Who can ask an EC2 instance's metadata service, which gives out the user data and the instance's role.
 *
 * @param needsTokens whether only IMDSv2 is answered
 * @param hopLimit the hop limit of IMDSv2's tokens. The second hop leads from a node to its pods.
 */
public record InstanceMetadata(boolean needsTokens, int hopLimit) {
    public static final String TOKENS = Metadata.GROUP + "/ec2-instance-metadata-http-tokens";
    public static final String HOP_LIMIT = "hostplane.io/ec2-instance-metadata-hop-limit";

    private static final int REACHES_PODS = 2;
    private static final int MAX_HOP_LIMIT = 64;

    /** Returns HyperShift's options. OpenShift's own pods need the second hop. */
    static InstanceMetadata asHyperShift(NodePool pool) {
        return new InstanceMetadata(Metadata.annotation(pool, TOKENS).equals(Optional.of("required")), REACHES_PODS);
    }

    /** Denies pods access, unless an annotation allows it. Throws a {@link Problem} for an invalid annotation. */
    static InstanceMetadata forKubernetes(NodePool pool) {
        String tokens = Metadata.annotation(pool, TOKENS).orElse("required");
        boolean needsTokens = switch (tokens.strip().toLowerCase(Locale.ROOT)) {
            case "required" -> true;
            case "optional" -> false;
            default ->
                throw Problem.invalid(
                        "The annotation %s is '%s'. Make it required or optional.".formatted(TOKENS, tokens));
        };
        return new InstanceMetadata(needsTokens, askedHopLimit(pool).orElse(needsTokens ? 1 : REACHES_PODS));
    }

    static Optional<Integer> askedHopLimit(NodePool pool) {
        return Metadata.annotation(pool, HOP_LIMIT).map(text -> {
            int limit = text.strip().matches("\\d{1,2}") ? Integer.parseInt(text.strip()) : 0;
            if (limit < 1 || limit > MAX_HOP_LIMIT) {
                throw Problem.invalid("The annotation %s is '%s'. Make it a number from 1 to %d; 2 lets pods in."
                        .formatted(HOP_LIMIT, text, MAX_HOP_LIMIT));
            }
            return limit;
        });
    }

    GoStruct options() {
        return struct("httpEndpoint", "enabled")
                .with("httpPutResponseHopLimit", hopLimit)
                .with("httpTokens", needsTokens ? "required" : "optional")
                .with("instanceMetadataTags", "disabled");
    }
}
