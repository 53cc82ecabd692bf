/** guest-config-service, which applies and maintains the objects that a guest cluster needs inside it. */
@NullMarked
package io.hostplane.guestconfig;

import org.jspecify.annotations.NullMarked;
