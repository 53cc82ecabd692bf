/** The checks of a cluster's spec that more than one service needs. Each throws a {@code Problem}. */
@NullMarked
package io.hostplane.common.spec;

import org.jspecify.annotations.NullMarked;
