/** Observes a host, has it planned, and writes the plan. */
@NullMarked
package io.hostplane.bmac.reconciler;

import org.jspecify.annotations.NullMarked;
