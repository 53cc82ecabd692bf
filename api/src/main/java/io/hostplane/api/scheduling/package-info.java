/** The model of {@code scheduling.hypershift.openshift.io/v1alpha1}. */
@NullMarked
package io.hostplane.api.scheduling;

import org.jspecify.annotations.NullMarked;
