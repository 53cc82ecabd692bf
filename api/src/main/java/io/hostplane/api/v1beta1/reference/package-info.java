/** The ways in which a spec refers to other objects. */
@NullMarked
package io.hostplane.api.v1beta1.reference;

import org.jspecify.annotations.NullMarked;
