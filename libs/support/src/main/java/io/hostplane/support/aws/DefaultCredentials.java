package io.hostplane.support.aws;

import io.hostplane.common.release.Egress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsWebIdentityTokenFileCredentialsProvider;
import software.amazon.awssdk.utils.IoUtils;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * The credentials that the AWS SDK finds by itself. A web identity is handled outside the SDK's default chain, which
 * would reach STS without the management cluster's proxy, and would go on to the node's role if STS refused.
 */
public final class DefaultCredentials implements AwsCredentialsProvider, SdkAutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DefaultCredentials.class);

    /** Its message is a sentence for users, and the same at every attempt. */
    public static final class Missing extends SdkClientException {
        private static final long serialVersionUID = 1;

        private Missing(String message) {
            super(SdkClientException.builder().message(message));
        }
    }

    private final @Nullable StsClient sts;
    private final AwsCredentialsProvider provider;

    DefaultCredentials(String region, Egress egress) {
        if (isSet(SdkSystemSetting.AWS_WEB_IDENTITY_TOKEN_FILE)
                && isSet(SdkSystemSetting.AWS_ROLE_ARN)
                && !isSet(SdkSystemSetting.AWS_ACCESS_KEY_ID)) {
            sts = AwsClients.configure(StsClient.builder(), region, null, AnonymousCredentialsProvider.create(), egress)
                    .build();
            provider = StsWebIdentityTokenFileCredentialsProvider.builder()
                    .stsClient(sts)
                    .build();
        } else {
            sts = null;
            provider = DefaultCredentialsProvider.builder().build();
        }
    }

    @Override
    public AwsCredentials resolveCredentials() {
        try {
            return provider.resolveCredentials();
        } catch (RuntimeException e) {
            LOG.warn("No AWS credentials: {}", e.getMessage());
            throw new Missing(explain(e));
        }
    }

    @Override
    public void close() {
        IoUtils.closeIfCloseableV2(provider, null);
        IoUtils.closeIfCloseableV2(sts, null);
    }

    private String explain(RuntimeException failure) {
        if (sts == null) {
            return "The AWS SDK finds no credentials. Give the service a role by the chart's serviceAccountAnnotations, or set an access key.";
        }
        String role = SdkSystemSetting.AWS_ROLE_ARN.getStringValue().orElseThrow();
        return failure instanceof AwsServiceException refusal
                ? "STS answers %s for the role %s. Let its trust policy admit the service's ServiceAccount."
                        .formatted(AwsClients.code(refusal), role)
                : "STS gives no credentials for the role %s. Check the network and the file in AWS_WEB_IDENTITY_TOKEN_FILE."
                        .formatted(role);
    }

    private static boolean isSet(SdkSystemSetting setting) {
        return setting.getStringValue().filter(value -> !value.isBlank()).isPresent();
    }
}
