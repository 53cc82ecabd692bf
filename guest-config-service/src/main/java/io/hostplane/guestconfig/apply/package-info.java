/** Executes the resource groups' plans in a guest. */
@NullMarked
package io.hostplane.guestconfig.apply;

import org.jspecify.annotations.NullMarked;
