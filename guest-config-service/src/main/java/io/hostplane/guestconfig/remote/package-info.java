/** Connections to guests, each bounded in time, threads and memory whatever the guest does. */
@NullMarked
package io.hostplane.guestconfig.remote;

import org.jspecify.annotations.NullMarked;
