/** What several services derive from a cluster's spec. */
@NullMarked
package io.hostplane.support.spec;

import org.jspecify.annotations.NullMarked;
