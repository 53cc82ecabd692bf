/** The Secrets of a control plane: its key material, and all that is derived from it. */
@NullMarked
package io.hostplane.controlplane.secret;

import org.jspecify.annotations.NullMarked;
