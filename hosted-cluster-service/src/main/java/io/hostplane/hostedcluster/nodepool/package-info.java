/** The NodePool controller. */
@NullMarked
package io.hostplane.hostedcluster.nodepool;

import org.jspecify.annotations.NullMarked;
