/** Asks the services for a dry run or for an immediate reconcile. */
@NullMarked
package io.hostplane.client.plan;

import org.jspecify.annotations.NullMarked;
