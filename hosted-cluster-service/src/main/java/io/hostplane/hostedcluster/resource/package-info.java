/** The names, annotations and other projects' kinds from which the service builds its objects. */
@NullMarked
package io.hostplane.hostedcluster.resource;

import org.jspecify.annotations.NullMarked;
