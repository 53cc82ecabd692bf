/** What the reconciler asks of whatever runs the components. */
@NullMarked
package io.hostplane.controlplane.runtime;

import org.jspecify.annotations.NullMarked;
