/** The service that hands workers what they boot from. */
@NullMarked
package io.hostplane.ignition;

import org.jspecify.annotations.NullMarked;
