/** One router that reaches many clusters. */
@NullMarked
package io.hostplane.hostedcluster.addon.ingress;

import org.jspecify.annotations.NullMarked;
