/** Settings of OpenShift's operators: {@code spec.operatorConfiguration}. */
@NullMarked
package io.hostplane.api.v1beta1.operator;

import org.jspecify.annotations.NullMarked;
