/** The management cluster's addresses, and the rule that keeps tenants' requests away from them. */
@NullMarked
package io.hostplane.support.network;

import org.jspecify.annotations.NullMarked;
