/** Looks after an OpenShift cluster's etcd: replaces a member that has lost its data, and gives space back. */
@NullMarked
package io.hostplane.hostedcluster.flavour.openshift.etcd;

import org.jspecify.annotations.NullMarked;
