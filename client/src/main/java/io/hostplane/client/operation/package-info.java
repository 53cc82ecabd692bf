/** Requests an operation on a running control plane, and follows it to its end. */
@NullMarked
package io.hostplane.client.operation;

import org.jspecify.annotations.NullMarked;
