/** Stops a start with wrong properties, and says why in one line. */
@NullMarked
package io.hostplane.common.settings;

import org.jspecify.annotations.NullMarked;
