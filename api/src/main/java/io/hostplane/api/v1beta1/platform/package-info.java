/** The infrastructure of a cluster, platform by platform. */
@NullMarked
package io.hostplane.api.v1beta1.platform;

import org.jspecify.annotations.NullMarked;
