/** A dashboard for each cluster. */
@NullMarked
package io.hostplane.hostedcluster.addon.dashboard;

import org.jspecify.annotations.NullMarked;
