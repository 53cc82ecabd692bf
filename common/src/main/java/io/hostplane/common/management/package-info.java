/** The proxy, mirrors and CAs of an OpenShift management cluster. */
@NullMarked
package io.hostplane.common.management;

import org.jspecify.annotations.NullMarked;
