package io.hostplane.hostedcluster.payload;

import io.hostplane.hostedcluster.metrics.MetricsSet;
import io.hostplane.hostedcluster.platform.OpenShiftProperties;

/** What the service's properties say of every payload. */
record FleetSettings(OpenShiftProperties openShift, MetricsSet metricsSet, boolean sizing, boolean sharedIngress) {}
