/** Keeps a guest's admission webhooks away from its control plane's own services. */
@NullMarked
package io.hostplane.guestconfig.webhook;

import org.jspecify.annotations.NullMarked;
