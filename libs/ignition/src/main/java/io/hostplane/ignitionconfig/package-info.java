/** Reads, validates and merges Ignition configs, and handles the data URLs in them. */
@NullMarked
package io.hostplane.ignitionconfig;

import org.jspecify.annotations.NullMarked;
