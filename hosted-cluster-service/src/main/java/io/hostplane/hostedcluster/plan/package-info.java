/** What a changed HostedCluster or NodePool would do. */
@NullMarked
package io.hostplane.hostedcluster.plan;

import org.jspecify.annotations.NullMarked;
