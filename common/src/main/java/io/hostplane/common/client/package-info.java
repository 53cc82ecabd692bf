/** Clients of the management cluster, and what it serves. */
@NullMarked
package io.hostplane.common.client;

import org.jspecify.annotations.NullMarked;
