/** What a pool's machines are on each platform: their boot image and their Cluster API template. */
@NullMarked
package io.hostplane.hostedcluster.pool.platform;

import org.jspecify.annotations.NullMarked;
