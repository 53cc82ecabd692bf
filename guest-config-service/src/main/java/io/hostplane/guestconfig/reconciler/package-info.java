/** The controller. */
@NullMarked
package io.hostplane.guestconfig.reconciler;

import org.jspecify.annotations.NullMarked;
