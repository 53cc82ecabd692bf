/** Requests to an etcd. */
@NullMarked
package io.hostplane.support.etcd;

import org.jspecify.annotations.NullMarked;
