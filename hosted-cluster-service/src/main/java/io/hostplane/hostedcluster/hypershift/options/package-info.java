/** The flags and environment variables of HyperShift's operator, as properties. */
@NullMarked
package io.hostplane.hostedcluster.hypershift.options;

import org.jspecify.annotations.NullMarked;
