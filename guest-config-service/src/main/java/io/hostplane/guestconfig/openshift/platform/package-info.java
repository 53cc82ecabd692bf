/** What differs between the platforms of OpenShift guests. */
@NullMarked
package io.hostplane.guestconfig.openshift.platform;

import org.jspecify.annotations.NullMarked;
