/** Values that are parsed once from a spec's strings. */
@NullMarked
package io.hostplane.api.value;

import org.jspecify.annotations.NullMarked;
