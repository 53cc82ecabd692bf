/** Caches that outlive a controller, and event sources for objects that a controller does not own. */
@NullMarked
package io.hostplane.common.cache;

import org.jspecify.annotations.NullMarked;
