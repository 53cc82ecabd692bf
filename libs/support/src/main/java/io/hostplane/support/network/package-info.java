@NullMarked
package io.hostplane.support.network;

import org.jspecify.annotations.NullMarked;
