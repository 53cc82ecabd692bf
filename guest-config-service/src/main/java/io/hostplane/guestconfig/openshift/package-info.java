/** The resource groups of an OpenShift guest. They replace the release's hosted-cluster-config-operator. */
@NullMarked
package io.hostplane.guestconfig.openshift;

import org.jspecify.annotations.NullMarked;
