/** The objects that a controller owns: their cache, and the one way to write them. */
@NullMarked
package io.hostplane.common.apply;

import org.jspecify.annotations.NullMarked;
