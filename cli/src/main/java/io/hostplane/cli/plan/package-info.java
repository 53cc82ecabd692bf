/** The commands that ask the services for a plan or for a reconcile. */
@NullMarked
package io.hostplane.cli.plan;

import org.jspecify.annotations.NullMarked;
