/** The ignition server of an OpenShift cluster whose operator image does not claim the job. The server is the release's own program. */
@NullMarked
package io.hostplane.ignition.openshift;

import org.jspecify.annotations.NullMarked;
