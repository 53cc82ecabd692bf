/** Warns of certificates that are about to expire. */
@NullMarked
package io.hostplane.hostedcluster.addon.expiry;

import org.jspecify.annotations.NullMarked;
