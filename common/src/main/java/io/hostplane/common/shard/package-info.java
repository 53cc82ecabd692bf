/** Splits the fleet among processes. */
@NullMarked
package io.hostplane.common.shard;

import org.jspecify.annotations.NullMarked;
