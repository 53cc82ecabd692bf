/** Provides the user data and the tokens with which a machine joins a node pool. */
@NullMarked
package io.hostplane.client.worker;

import org.jspecify.annotations.NullMarked;
