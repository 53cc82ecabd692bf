/** One router that reaches many clusters. */
@NullMarked
package io.hostplane.hostedcluster.ingress;

import org.jspecify.annotations.NullMarked;
