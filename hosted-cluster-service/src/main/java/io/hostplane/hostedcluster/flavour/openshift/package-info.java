/** The OpenShift flavour, whose control plane is run by an operator from the cluster's release payload. */
@NullMarked
package io.hostplane.hostedcluster.flavour.openshift;

import org.jspecify.annotations.NullMarked;
