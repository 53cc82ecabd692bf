/** Passes that write nothing, and tell what they would. */
@NullMarked
package io.hostplane.common.plan;

import org.jspecify.annotations.NullMarked;
