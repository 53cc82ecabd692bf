/** Adds the cluster's name to log lines, and removes credentials from them. */
@NullMarked
package io.hostplane.common.logging;

import org.jspecify.annotations.NullMarked;
