/** The commands that tell a machine how to join a pool. */
@NullMarked
package io.hostplane.cli.worker;

import org.jspecify.annotations.NullMarked;
