/** Publishes the documents with which others verify a cluster's service-account tokens. */
@NullMarked
package io.hostplane.hostedcluster.cluster.oidc;

import org.jspecify.annotations.NullMarked;
