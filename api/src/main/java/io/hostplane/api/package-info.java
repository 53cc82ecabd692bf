/** The names, labels and conditions through which services and users meet. */
@NullMarked
package io.hostplane.api;

import org.jspecify.annotations.NullMarked;
