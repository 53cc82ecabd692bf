/** The commands that say how clusters stand. */
@NullMarked
package io.hostplane.cli.status;

import org.jspecify.annotations.NullMarked;
