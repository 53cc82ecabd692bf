/** Requests to a guest, each bounded in time and memory whatever the guest does. */
@NullMarked
package io.hostplane.common.remote;

import org.jspecify.annotations.NullMarked;
