/** The stored state of the operations of a control plane, which lets each resume after a crash. */
@NullMarked
package io.hostplane.controlplane.operation.state;

import org.jspecify.annotations.NullMarked;
