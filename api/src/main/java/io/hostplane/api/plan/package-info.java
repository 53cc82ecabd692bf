/** What a change would do, as the services tell the command. */
@NullMarked
package io.hostplane.api.plan;

import org.jspecify.annotations.NullMarked;
