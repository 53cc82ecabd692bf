/** The runtime that runs control planes as pods of the management cluster. */
@NullMarked
package io.hostplane.controlplane.pod;

import org.jspecify.annotations.NullMarked;
