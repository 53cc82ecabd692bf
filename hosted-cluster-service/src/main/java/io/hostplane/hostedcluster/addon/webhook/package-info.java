/** The defaulting and validating webhooks of HostedCluster and NodePool. */
@NullMarked
package io.hostplane.hostedcluster.addon.webhook;

import org.jspecify.annotations.NullMarked;
