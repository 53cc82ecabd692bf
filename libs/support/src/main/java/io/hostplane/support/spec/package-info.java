@NullMarked
package io.hostplane.support.spec;

import org.jspecify.annotations.NullMarked;
