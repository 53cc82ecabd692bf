/** Where a cluster's API server stores its objects: in an etcd that Hostplane runs, or in one that the user runs. */
@NullMarked
package io.hostplane.controlplane.datastore;

import org.jspecify.annotations.NullMarked;
