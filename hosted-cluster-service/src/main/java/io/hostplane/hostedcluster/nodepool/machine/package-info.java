/** A pool's Cluster API objects, and what they say of its machines. */
@NullMarked
package io.hostplane.hostedcluster.nodepool.machine;

import org.jspecify.annotations.NullMarked;
