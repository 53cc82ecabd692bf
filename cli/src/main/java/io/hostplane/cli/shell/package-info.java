/** Text for a shell. */
@NullMarked
package io.hostplane.cli.shell;

import org.jspecify.annotations.NullMarked;
