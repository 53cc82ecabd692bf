/** One directory's worth of Hostplane on this machine. */
@NullMarked
package io.hostplane.cli.installation;

import org.jspecify.annotations.NullMarked;
