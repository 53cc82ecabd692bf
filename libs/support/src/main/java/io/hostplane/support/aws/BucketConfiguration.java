package io.hostplane.support.aws;

import io.awspring.cloud.s3.Jackson2JsonS3ObjectConverter;
import io.awspring.cloud.s3.S3ObjectConverter;
import io.hostplane.common.management.ManagementSettingsCache;
import io.hostplane.common.release.Egress;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The beans from which Spring Cloud AWS makes its client and its template. None of them makes a request. */
@Configuration(proxyBeanMethods = false)
final class BucketConfiguration {
    @Bean
    S3ClientBuilder s3ClientBuilder(BucketProperties properties, ManagementSettingsCache management) {
        return Buckets.builder(properties.settings(), new Egress(management));
    }

    /** The template needs a presigner, though Hostplane signs no URL. */
    @Bean
    S3Presigner s3Presigner(BucketProperties properties) {
        return S3Presigner.builder()
                .region(Region.of(properties.settings().region()))
                .credentialsProvider(AnonymousCredentialsProvider.create())
                .build();
    }

    /** With sorted keys, the same document always gives the same bytes. */
    @Bean
    S3ObjectConverter s3ObjectConverter() {
        return new Jackson2JsonS3ObjectConverter(JsonMapper.builder()
                .enable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .build());
    }
}
