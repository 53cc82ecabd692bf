/** The resources of metal3, assisted-service and Hive. Each keeps what a pass reads and no more, since thousands are cached. */
@NullMarked
package io.hostplane.bmac.resource;

import org.jspecify.annotations.NullMarked;
