/** Clusters and pools on KubeVirt's virtual machines. */
@NullMarked
package io.hostplane.hostedcluster.platform.kubevirt;

import org.jspecify.annotations.NullMarked;
