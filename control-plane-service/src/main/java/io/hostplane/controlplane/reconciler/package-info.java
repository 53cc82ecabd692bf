/** The controller of HostedControlPlanes. */
@NullMarked
package io.hostplane.controlplane.reconciler;

import org.jspecify.annotations.NullMarked;
