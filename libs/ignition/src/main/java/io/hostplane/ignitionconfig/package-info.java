/** Ignition configs: reading users', merging, and the data URLs in them. */
@NullMarked
package io.hostplane.ignitionconfig;

import org.jspecify.annotations.NullMarked;
