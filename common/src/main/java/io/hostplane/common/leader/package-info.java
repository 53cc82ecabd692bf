/** One replica of a service writes at a time. */
@NullMarked
package io.hostplane.common.leader;

import org.jspecify.annotations.NullMarked;
