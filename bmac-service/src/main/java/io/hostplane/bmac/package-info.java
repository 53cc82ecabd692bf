/** Boots bare-metal hosts from the discovery image, approves their Agents and enrols them in their clusters. */
@NullMarked
package io.hostplane.bmac;

import org.jspecify.annotations.NullMarked;
