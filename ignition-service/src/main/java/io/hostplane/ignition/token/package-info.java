/** Boot tokens: which payload each gives access to, and for how long. */
@NullMarked
package io.hostplane.ignition.token;

import org.jspecify.annotations.NullMarked;
