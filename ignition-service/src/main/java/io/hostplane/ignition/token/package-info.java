/** Which payload a token opens, and for how long. */
@NullMarked
package io.hostplane.ignition.token;

import org.jspecify.annotations.NullMarked;
