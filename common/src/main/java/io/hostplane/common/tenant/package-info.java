/** What the administrator allows the owners of clusters to choose and to reach. */
@NullMarked
package io.hostplane.common.tenant;

import org.jspecify.annotations.NullMarked;
