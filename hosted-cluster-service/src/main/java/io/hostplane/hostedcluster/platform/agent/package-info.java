/** Clusters and pools on hosts that have registered as Agents. */
@NullMarked
package io.hostplane.hostedcluster.platform.agent;

import org.jspecify.annotations.NullMarked;
