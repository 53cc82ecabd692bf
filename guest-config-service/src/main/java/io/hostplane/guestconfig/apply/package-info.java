/** Carries the groups' plans out. */
@NullMarked
package io.hostplane.guestconfig.apply;

import org.jspecify.annotations.NullMarked;
