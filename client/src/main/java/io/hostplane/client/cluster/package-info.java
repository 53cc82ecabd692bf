/** Creates and deletes clusters and node pools, and issues kubeconfigs. */
@NullMarked
package io.hostplane.client.cluster;

import org.jspecify.annotations.NullMarked;
