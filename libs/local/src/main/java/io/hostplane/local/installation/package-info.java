/** The installation that {@code hostplane up} runs from one directory of this machine. */
@NullMarked
package io.hostplane.local.installation;

import org.jspecify.annotations.NullMarked;
