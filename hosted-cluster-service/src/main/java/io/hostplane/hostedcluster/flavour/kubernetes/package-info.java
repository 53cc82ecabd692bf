/** The Kubernetes flavour, whose control plane control-plane-service runs. */
@NullMarked
package io.hostplane.hostedcluster.flavour.kubernetes;

import org.jspecify.annotations.NullMarked;
