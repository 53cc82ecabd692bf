package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.hostplane.hostedcluster.addon.metrics.MetricsSet;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;

/** What the service's properties say of every payload. */
record FleetSettings(OpenShiftProperties openShift, MetricsSet metricsSet, boolean sizing, boolean sharedIngress) {}
