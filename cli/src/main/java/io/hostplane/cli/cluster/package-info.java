/** The commands that make clusters, open them and delete them. */
@NullMarked
package io.hostplane.cli.cluster;

import org.jspecify.annotations.NullMarked;
