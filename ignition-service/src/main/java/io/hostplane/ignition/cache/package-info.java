/** Caches that every replica keeps, whether it leads or not. */
@NullMarked
package io.hostplane.ignition.cache;

import org.jspecify.annotations.NullMarked;
