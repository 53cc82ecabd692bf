/** What the management cluster says of the way out of it: its proxy, its mirrors and its CAs. */
@NullMarked
package io.hostplane.common.management;

import org.jspecify.annotations.NullMarked;
