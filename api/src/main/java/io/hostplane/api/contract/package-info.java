/** What the services and the command tell each other about a pool's workers, through objects in the control-plane namespace. */
@NullMarked
package io.hostplane.api.contract;

import org.jspecify.annotations.NullMarked;
