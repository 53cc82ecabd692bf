/** Faults between a service and the real servers that it talks to. */
@NullMarked
package io.hostplane.testing.fault;

import org.jspecify.annotations.NullMarked;
