/** Backups and snapshots: their formats, and the bucket that holds them. */
@NullMarked
package io.hostplane.controlplane.backup;

import org.jspecify.annotations.NullMarked;
