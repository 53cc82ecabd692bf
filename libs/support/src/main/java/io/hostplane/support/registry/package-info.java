/** Reads OpenShift releases and image labels from OCI registries, through {@link io.hostplane.support.registry.Releases}. */
@NullMarked
package io.hostplane.support.registry;

import org.jspecify.annotations.NullMarked;
