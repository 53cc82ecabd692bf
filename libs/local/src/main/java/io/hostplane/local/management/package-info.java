/** A management cluster without nodes: etcd, an API server and a controller manager. */
@NullMarked
package io.hostplane.local.management;

import org.jspecify.annotations.NullMarked;
