/** The resources of {@code hypershift.openshift.io/v1beta1}. A {@code JsonNode} field is stored whole and not validated. */
@NullMarked
package io.hostplane.api.v1beta1;

import org.jspecify.annotations.NullMarked;
