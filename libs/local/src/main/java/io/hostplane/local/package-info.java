/** What the parts of this module share. */
@NullMarked
package io.hostplane.local;

import org.jspecify.annotations.NullMarked;
