/** What kubeadm would have left in a Kubernetes guest. */
@NullMarked
package io.hostplane.guestconfig.kubernetes;

import org.jspecify.annotations.NullMarked;
