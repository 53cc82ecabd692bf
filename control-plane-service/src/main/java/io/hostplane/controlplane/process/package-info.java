/** The runtime of the profile {@code local}: the real programs as processes of this machine, on loopback. */
@NullMarked
package io.hostplane.controlplane.process;

import org.jspecify.annotations.NullMarked;
