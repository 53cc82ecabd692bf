/** The starter. Declare a {@code Reconciler} bean, and it runs while this replica leads. */
@NullMarked
package io.hostplane.common;

import org.jspecify.annotations.NullMarked;
