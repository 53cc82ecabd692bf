/** The workers of a Kubernetes guest: their bootstrap tokens, their pools' labels, and their certificates. */
@NullMarked
package io.hostplane.guestconfig.node;

import org.jspecify.annotations.NullMarked;
