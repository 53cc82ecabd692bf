/** The proxy and the CAs for requests to registries and other servers outside the management cluster. */
@NullMarked
package io.hostplane.common.release;

import org.jspecify.annotations.NullMarked;
