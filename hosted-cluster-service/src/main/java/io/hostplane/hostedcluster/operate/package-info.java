/** The fleet as its operators ask about it. */
@NullMarked
package io.hostplane.hostedcluster.operate;

import org.jspecify.annotations.NullMarked;
