package io.hostplane.common.controller;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code Reconciler<Namespace>} that has no resource of its own. It is given only the Namespace of the
 * service's Lease. It therefore reconciles once when it starts and whenever an event source asks, and never twice at
 * once.
 */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FleetController {}
