/** Keys and certificates. No method here puts key material into a message or a {@code toString}. */
@NullMarked
package io.hostplane.pki;

import org.jspecify.annotations.NullMarked;
