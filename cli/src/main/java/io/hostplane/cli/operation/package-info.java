/** The commands that ask something of a running control plane, and follow it. */
@NullMarked
package io.hostplane.cli.operation;

import org.jspecify.annotations.NullMarked;
