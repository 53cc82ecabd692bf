/** A dashboard for each cluster. */
@NullMarked
package io.hostplane.hostedcluster.dashboard;

import org.jspecify.annotations.NullMarked;
