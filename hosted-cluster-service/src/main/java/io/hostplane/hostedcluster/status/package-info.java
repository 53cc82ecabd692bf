/** Works out a HostedCluster's status. */
@NullMarked
package io.hostplane.hostedcluster.status;

import org.jspecify.annotations.NullMarked;
