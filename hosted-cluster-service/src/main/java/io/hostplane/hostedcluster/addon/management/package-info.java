/** The management cluster's own configuration: what is read of it, and what is set in it. */
@NullMarked
package io.hostplane.hostedcluster.addon.management;

import org.jspecify.annotations.NullMarked;
