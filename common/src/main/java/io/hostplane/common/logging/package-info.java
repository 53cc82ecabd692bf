/** What log lines carry, and what they never do. */
@NullMarked
package io.hostplane.common.logging;

import org.jspecify.annotations.NullMarked;
