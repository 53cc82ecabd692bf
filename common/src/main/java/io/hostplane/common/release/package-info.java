/** Reads OpenShift releases and image labels from OCI registries. {@link io.hostplane.common.release.Releases} is the way in. */
@NullMarked
package io.hostplane.common.release;

import org.jspecify.annotations.NullMarked;
