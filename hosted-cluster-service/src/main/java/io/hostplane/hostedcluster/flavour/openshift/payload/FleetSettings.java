package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.hostplane.hostedcluster.addon.metrics.MetricsSet;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;

/** The service's properties that apply to every OpenShift cluster. */
record FleetSettings(OpenShiftProperties openShift, MetricsSet metricsSet, boolean sizing, boolean sharedIngress) {}
