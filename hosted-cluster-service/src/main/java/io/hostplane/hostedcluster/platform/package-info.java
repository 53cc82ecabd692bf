/** The kinds of infrastructure. Each has a package with its cluster part and its pool part. */
@NullMarked
package io.hostplane.hostedcluster.platform;

import org.jspecify.annotations.NullMarked;
