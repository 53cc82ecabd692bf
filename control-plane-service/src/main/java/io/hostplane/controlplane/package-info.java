/** The service that turns a HostedControlPlane into a running Kubernetes control plane. */
@NullMarked
package io.hostplane.controlplane;

import org.jspecify.annotations.NullMarked;
