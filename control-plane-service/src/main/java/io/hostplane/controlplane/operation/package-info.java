/** What takes more than one pass: upgrades, rotations, backups, restores, repairs and hibernation. */
@NullMarked
package io.hostplane.controlplane.operation;

import org.jspecify.annotations.NullMarked;
