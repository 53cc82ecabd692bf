/** Declares each control-plane component once, for every runtime. Nothing here makes a request. */
@NullMarked
package io.hostplane.controlplane.component;

import org.jspecify.annotations.NullMarked;
