package io.hostplane.support.aws;

import io.awspring.cloud.autoconfigure.s3.S3AutoConfiguration;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Marks a component that exists only if the service has a bucket. The component may inject Spring Cloud AWS's
 * {@code S3Client} and {@code S3Template}, which follow the service's {@link BucketProperties}.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Conditional(WithBucket.IsNamed.class)
// Spring Cloud AWS gives way only to beans that are registered before its own.
@Import({BucketConfiguration.class, S3AutoConfiguration.class})
public @interface WithBucket {
    /** The prefix of the bucket's properties, such as {@code hostplane.backup}. */
    String value();

    /** An empty name means that there is no bucket, which {@code @ConditionalOnProperty} cannot express. */
    final class IsNamed implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata component) {
            String prefix = component.getAnnotations().get(WithBucket.class).getString("value");
            return !context.getEnvironment().getProperty(prefix + ".bucket", "").isEmpty();
        }
    }
}
