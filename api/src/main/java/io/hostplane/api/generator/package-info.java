/** Runs in the build only, and is not in the jar. */
@NullMarked
package io.hostplane.api.generator;

import org.jspecify.annotations.NullMarked;
