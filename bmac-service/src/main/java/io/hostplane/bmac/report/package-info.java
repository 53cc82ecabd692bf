/** Says where each host stands, in Events and at the actuator. */
@NullMarked
package io.hostplane.bmac.report;

import org.jspecify.annotations.NullMarked;
