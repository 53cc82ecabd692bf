/** Reads OpenShift releases and image labels from OCI registries. {@link io.hostplane.support.registry.Releases} is the way in. */
@NullMarked
package io.hostplane.common.release;

import org.jspecify.annotations.NullMarked;
