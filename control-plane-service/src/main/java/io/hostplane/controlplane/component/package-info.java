/** Each component, described once for every runtime. Pure functions. */
@NullMarked
package io.hostplane.controlplane.component;

import org.jspecify.annotations.NullMarked;
