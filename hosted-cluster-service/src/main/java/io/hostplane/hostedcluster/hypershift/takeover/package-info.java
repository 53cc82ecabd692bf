/** Takes clusters over from HyperShift's operator, and never works beside it. */
@NullMarked
package io.hostplane.hostedcluster.hypershift.takeover;

import org.jspecify.annotations.NullMarked;
