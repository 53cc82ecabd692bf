/** Reads the YAML, keys and kubeconfigs that users supply. A mistake in them is a {@code Problem}. */
@NullMarked
package io.hostplane.common.spec;

import org.jspecify.annotations.NullMarked;
