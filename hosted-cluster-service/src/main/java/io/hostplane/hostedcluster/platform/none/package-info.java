/** Clusters whose workers the user provides. */
@NullMarked
package io.hostplane.hostedcluster.platform.none;

import org.jspecify.annotations.NullMarked;
