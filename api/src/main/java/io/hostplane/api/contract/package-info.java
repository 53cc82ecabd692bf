/** The objects, names and formats through which the services and the CLI exchange data. */
@NullMarked
package io.hostplane.api.contract;

import org.jspecify.annotations.NullMarked;
