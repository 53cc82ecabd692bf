/** Gives clusters pairs of management nodes that serve their requests alone. */
@NullMarked
package io.hostplane.hostedcluster.addon.scheduling.serving;

import org.jspecify.annotations.NullMarked;
