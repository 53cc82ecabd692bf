/** The HTTPS listener that workers fetch their payload from. */
@NullMarked
package io.hostplane.ignition.server;

import org.jspecify.annotations.NullMarked;
