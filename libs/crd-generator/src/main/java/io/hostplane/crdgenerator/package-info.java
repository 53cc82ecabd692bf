/** Runs in the build only, and is not in the jar. */
@NullMarked
package io.hostplane.crdgenerator;

import org.jspecify.annotations.NullMarked;
