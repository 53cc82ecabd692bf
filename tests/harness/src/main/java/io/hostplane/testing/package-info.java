/** Real servers for tests. Annotate a test class with {@code @WithApiServer}. */
@NullMarked
package io.hostplane.testing;

import org.jspecify.annotations.NullMarked;
