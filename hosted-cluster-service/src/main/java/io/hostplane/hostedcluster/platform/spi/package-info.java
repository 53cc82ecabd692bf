/** What a platform implements for clusters and for pools, and the helpers that platforms share. Nothing here uses a client. */
@NullMarked
package io.hostplane.hostedcluster.platform.spi;

import org.jspecify.annotations.NullMarked;
