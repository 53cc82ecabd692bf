/** Works out a HostedCluster's status. */
@NullMarked
package io.hostplane.hostedcluster.cluster.status;

import org.jspecify.annotations.NullMarked;
