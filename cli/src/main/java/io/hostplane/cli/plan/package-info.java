/** The commands that ask the services themselves. */
@NullMarked
package io.hostplane.cli.plan;

import org.jspecify.annotations.NullMarked;
