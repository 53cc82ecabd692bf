/** The manifests that a user asks Hostplane to apply in a guest. */
@NullMarked
package io.hostplane.guestconfig.manifest;

import org.jspecify.annotations.NullMarked;
