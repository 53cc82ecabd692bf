/** Reports each host's progress, in Events and through the actuator. */
@NullMarked
package io.hostplane.bmac.report;

import org.jspecify.annotations.NullMarked;
