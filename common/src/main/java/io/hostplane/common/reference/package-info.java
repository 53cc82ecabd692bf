/** Objects that a resource refers to and that others own. */
@NullMarked
package io.hostplane.common.reference;

import org.jspecify.annotations.NullMarked;
