/** Takes clusters over from HyperShift's operator, and never works beside it. */
@NullMarked
package io.hostplane.hostedcluster.takeover;

import org.jspecify.annotations.NullMarked;
