/** The CRDs of the model. */
@NullMarked
package io.hostplane.api.crd;

import org.jspecify.annotations.NullMarked;
