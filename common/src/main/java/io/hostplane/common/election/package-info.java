@NullMarked
package io.hostplane.common.election;

import org.jspecify.annotations.NullMarked;
