/** Clusters and pools on AWS. */
@NullMarked
package io.hostplane.hostedcluster.platform.aws;

import org.jspecify.annotations.NullMarked;
