/** What the controllers of the whole fleet share. */
@NullMarked
package io.hostplane.hostedcluster.fleet;

import org.jspecify.annotations.NullMarked;
