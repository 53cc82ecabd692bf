/** What the groups of an OpenShift guest read, and the helpers that they share. */
@NullMarked
package io.hostplane.guestconfig.openshift.inputs;

import org.jspecify.annotations.NullMarked;
