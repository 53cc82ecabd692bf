/** A lasting connection to each guest, and the watches over it. */
@NullMarked
package io.hostplane.guestconfig.remote;

import org.jspecify.annotations.NullMarked;
