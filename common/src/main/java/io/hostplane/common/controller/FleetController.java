package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.Namespace;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;

/**
 * A controller with no resource of its own. Its one resource is the Namespace of the service's Lease, so it has a pass when it
 * starts and one whenever an event source asks, and never two at once.
 */
public interface FleetController extends Reconciler<Namespace> {}
