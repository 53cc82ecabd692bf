/** The NodePool controller. */
@NullMarked
package io.hostplane.hostedcluster.pool;

import org.jspecify.annotations.NullMarked;
