/** What runs beside a HostedControlPlane: the operator of an OpenShift release, and Cluster API. */
@NullMarked
package io.hostplane.hostedcluster.flavour.openshift.payload;

import org.jspecify.annotations.NullMarked;
