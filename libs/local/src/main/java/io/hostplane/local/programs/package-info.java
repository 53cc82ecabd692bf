/** Where the real programs are kept. Services only look here; {@code local.install} fills it. */
@NullMarked
package io.hostplane.local.programs;

import org.jspecify.annotations.NullMarked;
