/** The base classes of controllers. A controller lists its steps, and the base class runs the protocol around them. */
@NullMarked
package io.hostplane.common.reconcile;

import org.jspecify.annotations.NullMarked;
