/** Carries the groups' plans out. */
@NullMarked
package io.hostplane.guestconfig.keep;

import org.jspecify.annotations.NullMarked;
