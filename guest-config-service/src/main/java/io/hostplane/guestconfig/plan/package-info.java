/** Resource groups: what they may read, and the plans in which they say what a guest must have. */
@NullMarked
package io.hostplane.guestconfig.plan;

import org.jspecify.annotations.NullMarked;
