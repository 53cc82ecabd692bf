/** Decides what becomes of a host and its Agent. Nothing here makes a request. */
@NullMarked
package io.hostplane.bmac.plan;

import org.jspecify.annotations.NullMarked;
