/** Scales the management cluster's MachineSets to what the sized clusters need. */
@NullMarked
package io.hostplane.hostedcluster.addon.scheduling.serving.machines;

import org.jspecify.annotations.NullMarked;
