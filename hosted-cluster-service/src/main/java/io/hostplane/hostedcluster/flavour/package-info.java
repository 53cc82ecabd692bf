/** What differs between a Kubernetes and an OpenShift cluster, as interfaces that the controllers call. */
@NullMarked
package io.hostplane.hostedcluster.flavour;

import org.jspecify.annotations.NullMarked;
