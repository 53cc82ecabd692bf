/** The VPC endpoint services by which private AWS clusters are reached. */
@NullMarked
package io.hostplane.hostedcluster.platform.aws.endpoint;

import org.jspecify.annotations.NullMarked;
