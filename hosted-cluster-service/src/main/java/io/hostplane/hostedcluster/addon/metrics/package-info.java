/** The fleet's metrics, under HyperShift's names, and the sets that control planes report. */
@NullMarked
package io.hostplane.hostedcluster.addon.metrics;

import org.jspecify.annotations.NullMarked;
