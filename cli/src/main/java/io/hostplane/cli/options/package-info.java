/** The options and the printing that several commands share. */
@NullMarked
package io.hostplane.cli.options;

import org.jspecify.annotations.NullMarked;
