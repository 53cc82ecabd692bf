/** What the commands that talk to a management cluster have in common. */
@NullMarked
package io.hostplane.cli.client;

import org.jspecify.annotations.NullMarked;
