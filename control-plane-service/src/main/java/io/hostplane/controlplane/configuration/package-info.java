/** How a guest's programs are to behave: the spec's configuration and the objects that it names, parsed and checked. */
@NullMarked
package io.hostplane.controlplane.configuration;

import org.jspecify.annotations.NullMarked;
