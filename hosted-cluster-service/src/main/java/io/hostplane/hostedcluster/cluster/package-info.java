/** A HostedCluster becomes a namespace with its Secrets and a HostedControlPlane, whose state it shows. */
@NullMarked
package io.hostplane.hostedcluster.cluster;

import org.jspecify.annotations.NullMarked;
