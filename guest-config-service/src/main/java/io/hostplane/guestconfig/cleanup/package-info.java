/** Removes what a guest holds in its cloud, before the cluster goes. */
@NullMarked
package io.hostplane.guestconfig.cleanup;

import org.jspecify.annotations.NullMarked;
