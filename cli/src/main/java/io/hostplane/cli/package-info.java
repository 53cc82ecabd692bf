/** The {@code hostplane} command. */
@NullMarked
package io.hostplane.cli;

import org.jspecify.annotations.NullMarked;
