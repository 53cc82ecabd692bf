package io.hostplane.hostedcluster.platform.aws.account;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;

/** For a bean that exists only while AWS is the private platform. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ConditionalOnProperty(name = "hostplane.openshift.private-platform", havingValue = "aws")
public @interface OnPrivateAws {}
