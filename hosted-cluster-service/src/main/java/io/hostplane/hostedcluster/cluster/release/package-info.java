/** Decides whether a cluster may run the release that it asks for. */
@NullMarked
package io.hostplane.hostedcluster.cluster.release;

import org.jspecify.annotations.NullMarked;
