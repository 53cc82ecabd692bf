@NullMarked
package io.hostplane.support.registry;

import org.jspecify.annotations.NullMarked;
