/** How clusters stand, and why. The command and the actuator share it. It reads JSON, so a resource need not fit the model. */
@NullMarked
package io.hostplane.client.fleet;

import org.jspecify.annotations.NullMarked;
