/** The controller of BareMetalHosts. It observes a host, plans its next phase, and writes the plan. */
@NullMarked
package io.hostplane.bmac.reconciler;

import org.jspecify.annotations.NullMarked;
