/** What a pool's machines boot from: its configuration, its hash and its Secrets. */
@NullMarked
package io.hostplane.hostedcluster.nodepool.boot;

import org.jspecify.annotations.NullMarked;
