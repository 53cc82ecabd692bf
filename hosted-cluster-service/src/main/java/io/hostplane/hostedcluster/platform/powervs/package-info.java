/** Clusters and pools on IBM PowerVS. */
@NullMarked
package io.hostplane.hostedcluster.platform.powervs;

import org.jspecify.annotations.NullMarked;
