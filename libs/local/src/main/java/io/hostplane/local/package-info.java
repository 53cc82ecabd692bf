/** The exception and the polling that the packages of this module share. */
@NullMarked
package io.hostplane.local;

import org.jspecify.annotations.NullMarked;
