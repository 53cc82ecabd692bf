/** Spring Cloud Kubernetes: properties from a ConfigMap and a Secret, and the pod's health and info. */
@NullMarked
package io.hostplane.common.cloud;

import org.jspecify.annotations.NullMarked;
