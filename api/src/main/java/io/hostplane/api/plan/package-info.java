/** The result of a dry run, as the services send it to the CLI. */
@NullMarked
package io.hostplane.api.plan;

import org.jspecify.annotations.NullMarked;
