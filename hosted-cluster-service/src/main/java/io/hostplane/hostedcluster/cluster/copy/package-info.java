/** Copies what a spec refers to into the control plane's namespace. */
@NullMarked
package io.hostplane.hostedcluster.cluster.copy;

import org.jspecify.annotations.NullMarked;
