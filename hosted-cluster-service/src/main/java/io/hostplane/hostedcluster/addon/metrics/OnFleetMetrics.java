package io.hostplane.hostedcluster.addon.metrics;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;

/** For a bean that exists only while the fleet's metrics are reported. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ConditionalOnBooleanProperty(name = "hostplane.metrics.fleet", matchIfMissing = true)
@interface OnFleetMetrics {}
