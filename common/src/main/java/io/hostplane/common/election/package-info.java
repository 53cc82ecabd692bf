/** Leader election by a Lease, so that one replica of a service writes at a time. */
@NullMarked
package io.hostplane.common.election;

import org.jspecify.annotations.NullMarked;
