/** What a HostedControlPlane asks for, parsed and checked. */
@NullMarked
package io.hostplane.controlplane.spec;

import org.jspecify.annotations.NullMarked;
