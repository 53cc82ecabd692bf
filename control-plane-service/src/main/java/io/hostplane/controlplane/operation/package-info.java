/** Connects the operations to a cluster: stores their state, reads what they observe, and carries out their effects. */
@NullMarked
package io.hostplane.controlplane.operation;

import org.jspecify.annotations.NullMarked;
