/** Removes a guest's cloud resources before its cluster is deleted. */
@NullMarked
package io.hostplane.guestconfig.cleanup;

import org.jspecify.annotations.NullMarked;
