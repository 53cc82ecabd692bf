/** Decides whether a cluster may run the release that it asks for. */
@NullMarked
package io.hostplane.hostedcluster.release;

import org.jspecify.annotations.NullMarked;
