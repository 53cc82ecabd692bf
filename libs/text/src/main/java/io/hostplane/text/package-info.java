/** Text that people write, and text that is shown to them. */
@NullMarked
package io.hostplane.text;

import org.jspecify.annotations.NullMarked;
