/** Clusters and pools on Azure. */
@NullMarked
package io.hostplane.hostedcluster.platform.azure;

import org.jspecify.annotations.NullMarked;
