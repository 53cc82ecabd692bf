/** The flags and environment variables of HyperShift's operator, as properties. */
@NullMarked
package io.hostplane.hostedcluster.options;

import org.jspecify.annotations.NullMarked;
