/** Reads untrusted YAML, JSON and gzip within limits, and makes text safe to show. */
@NullMarked
package io.hostplane.text;

import org.jspecify.annotations.NullMarked;
