/** The commands that request an operation on a control plane, and follow it. */
@NullMarked
package io.hostplane.cli.operation;

import org.jspecify.annotations.NullMarked;
