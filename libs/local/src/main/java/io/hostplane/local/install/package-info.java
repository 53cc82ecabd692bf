/** Puts the real programs into the user's cache. For the command and the tests, never for a service. */
@NullMarked
package io.hostplane.local.install;

import org.jspecify.annotations.NullMarked;
