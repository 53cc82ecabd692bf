/** Connects to the management cluster, and through it to Hostplane's services. */
@NullMarked
package io.hostplane.client.connection;

import org.jspecify.annotations.NullMarked;
