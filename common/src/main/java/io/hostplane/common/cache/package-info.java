/** Caches that outlive a controller, and event sources for what is not a controller's own. */
@NullMarked
package io.hostplane.common.cache;

import org.jspecify.annotations.NullMarked;
