/** guest-config-service. */
@NullMarked
package io.hostplane.guestconfig;

import org.jspecify.annotations.NullMarked;
