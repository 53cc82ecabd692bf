/**
 * The resources of metal3, assisted-service and Hive. Each class holds only what a reconciliation reads, since
 * thousands are cached.
 */
@NullMarked
package io.hostplane.bmac.resource;

import org.jspecify.annotations.NullMarked;
