/** Processes that outlive whoever started them, recorded in a directory so that anyone can take over. */
@NullMarked
package io.hostplane.local.process;

import org.jspecify.annotations.NullMarked;
