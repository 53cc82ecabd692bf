/** Work that blocks, and therefore runs off the reconcilers' threads. */
@NullMarked
package io.hostplane.common.task;

import org.jspecify.annotations.NullMarked;
