/** Requests to an etcd. */
@NullMarked
package io.hostplane.common.etcd;

import org.jspecify.annotations.NullMarked;
