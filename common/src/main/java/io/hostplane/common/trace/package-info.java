/** The trace that follows a cluster's creation across the services. */
@NullMarked
package io.hostplane.common.trace;

import org.jspecify.annotations.NullMarked;
