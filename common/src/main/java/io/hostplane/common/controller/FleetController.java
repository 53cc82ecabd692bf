package io.hostplane.common.controller;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code Reconciler<Namespace>} that has no resource of its own. It is given the Namespace of the service's Lease alone, so it
 * has a pass when it starts and one whenever an event source asks, and never two at once.
 */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface FleetController {}
