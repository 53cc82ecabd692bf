/** The commands that show the state of clusters. */
@NullMarked
package io.hostplane.cli.status;

import org.jspecify.annotations.NullMarked;
