/** What differs from one kind of infrastructure to another. No client. */
@NullMarked
package io.hostplane.hostedcluster.platform;

import org.jspecify.annotations.NullMarked;
