/** Servers beside the actuator. */
@NullMarked
package io.hostplane.common.server;

import org.jspecify.annotations.NullMarked;
