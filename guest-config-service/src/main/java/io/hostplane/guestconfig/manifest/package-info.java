/** The manifests that a user asks to have kept in a guest. */
@NullMarked
package io.hostplane.guestconfig.manifest;

import org.jspecify.annotations.NullMarked;
