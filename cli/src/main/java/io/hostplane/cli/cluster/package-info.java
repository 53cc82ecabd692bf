/** The commands that create and delete clusters and node pools, and print kubeconfigs. */
@NullMarked
package io.hostplane.cli.cluster;

import org.jspecify.annotations.NullMarked;
