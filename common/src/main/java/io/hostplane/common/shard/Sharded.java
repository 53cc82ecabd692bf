package io.hostplane.common.shard;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a reconciler that runs in every shard. A {@code StepReconciler} checks the shard by itself. Any other reconciler must begin
 * each reconciliation and each clean-up with {@link HandOver#isOurs}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Sharded {}
