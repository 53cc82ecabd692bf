/** What the workers of an OpenShift release boot from, in the form that the release's own ignition server reads. */
@NullMarked
package io.hostplane.hostedcluster.flavour.openshift.pool;

import org.jspecify.annotations.NullMarked;
