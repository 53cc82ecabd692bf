/** What a front end needs to inspect and operate hosted clusters with the rights of its user. Nothing here prints or reads a terminal. */
@NullMarked
package io.hostplane.client;

import org.jspecify.annotations.NullMarked;
