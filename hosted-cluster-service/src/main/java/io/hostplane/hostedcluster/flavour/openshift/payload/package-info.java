/** What runs beside an OpenShift control plane: the release's operator, and the controllers of Cluster API. */
@NullMarked
package io.hostplane.hostedcluster.flavour.openshift.payload;

import org.jspecify.annotations.NullMarked;
