/** What a Kubernetes pool's machines boot from: an Ignition config, and a script that does the same. */
@NullMarked
package io.hostplane.ignition.payload;

import org.jspecify.annotations.NullMarked;
