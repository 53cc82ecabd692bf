/** The steps of upgrades, rotations, backups, restores, repairs and hibernation, as pure functions of what is observed. */
@NullMarked
package io.hostplane.controlplane.operation.handler;

import org.jspecify.annotations.NullMarked;
