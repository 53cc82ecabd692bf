/** The controller that configures guest clusters. */
@NullMarked
package io.hostplane.guestconfig.reconciler;

import org.jspecify.annotations.NullMarked;
