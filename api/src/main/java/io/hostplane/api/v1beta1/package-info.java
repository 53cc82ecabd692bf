/** The resources of {@code hypershift.openshift.io/v1beta1}. */
@NullMarked
package io.hostplane.api.v1beta1;

import org.jspecify.annotations.NullMarked;
