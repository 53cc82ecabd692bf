/** Conditions, Events, and the problems that they report. */
@NullMarked
package io.hostplane.common.status;

import org.jspecify.annotations.NullMarked;
