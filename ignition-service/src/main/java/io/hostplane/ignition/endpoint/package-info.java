/** The fleet's CA, the listener's certificate, and what each cluster is told about them. */
@NullMarked
package io.hostplane.ignition.endpoint;

import org.jspecify.annotations.NullMarked;
