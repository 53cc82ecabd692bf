/** What a group of objects is given, and how it says what it wants. */
@NullMarked
package io.hostplane.guestconfig.plan;

import org.jspecify.annotations.NullMarked;
