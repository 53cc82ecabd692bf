/** The machines of a NodePool, platform by platform. */
@NullMarked
package io.hostplane.api.v1beta1.machine;

import org.jspecify.annotations.NullMarked;
