/** Has an OpenShift management cluster send its control planes' telemetry. */
@NullMarked
package io.hostplane.hostedcluster.addon.telemetry;

import org.jspecify.annotations.NullMarked;
