/** Authentication and authorization of the actuator's callers. */
@NullMarked
package io.hostplane.common.access;

import org.jspecify.annotations.NullMarked;
