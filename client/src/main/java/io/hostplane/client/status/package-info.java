/** Lists and watches clusters, and collects support archives. */
@NullMarked
package io.hostplane.client.status;

import org.jspecify.annotations.NullMarked;
