/** A cluster's platform credentials and its Cluster API Cluster, in either flavour. */
@NullMarked
package io.hostplane.hostedcluster.cluster.infrastructure;

import org.jspecify.annotations.NullMarked;
