/** Sorts clusters into sizes by their nodes, and gives each size its effects. */
@NullMarked
package io.hostplane.hostedcluster.addon.scheduling.sizing;

import org.jspecify.annotations.NullMarked;
