/** Who may ask the actuator for what. */
@NullMarked
package io.hostplane.common.access;

import org.jspecify.annotations.NullMarked;
