/** The service that owns HostedClusters. */
@NullMarked
package io.hostplane.hostedcluster;

import org.jspecify.annotations.NullMarked;
