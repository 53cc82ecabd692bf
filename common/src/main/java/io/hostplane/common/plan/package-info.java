/** Dry runs: reconciles that write nothing, and report what they would write. */
@NullMarked
package io.hostplane.common.plan;

import org.jspecify.annotations.NullMarked;
