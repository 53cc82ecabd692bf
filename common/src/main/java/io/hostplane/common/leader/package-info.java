/** What a controller needs to know of leader election: whether this replica leads, and where its Lease is. */
@NullMarked
package io.hostplane.common.leader;

import org.jspecify.annotations.NullMarked;
