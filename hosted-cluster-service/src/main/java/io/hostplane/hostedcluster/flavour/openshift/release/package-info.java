/** Reads OpenShift releases from their registries, and decides whether a cluster or a pool may run them. */
@NullMarked
package io.hostplane.hostedcluster.flavour.openshift.release;

import org.jspecify.annotations.NullMarked;
