/** The long-lived connection to each guest, and the watches that use it. */
@NullMarked
package io.hostplane.guestconfig.remote;

import org.jspecify.annotations.NullMarked;
