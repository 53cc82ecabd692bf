/** Summarises and explains the state of clusters, for the command and for the actuator. It reads JSON, so a resource need not fit the model. */
@NullMarked
package io.hostplane.client.fleet;

import org.jspecify.annotations.NullMarked;
