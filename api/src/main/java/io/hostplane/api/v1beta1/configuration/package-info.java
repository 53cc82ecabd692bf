/** Cluster-wide settings of a guest: {@code spec.configuration}. */
@NullMarked
package io.hostplane.api.v1beta1.configuration;

import org.jspecify.annotations.NullMarked;
