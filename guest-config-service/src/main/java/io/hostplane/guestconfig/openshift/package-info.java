/** What an OpenShift guest is given, in place of its payload's config operator. */
@NullMarked
package io.hostplane.guestconfig.openshift;

import org.jspecify.annotations.NullMarked;
