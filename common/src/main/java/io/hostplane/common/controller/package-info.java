/** Runs the application's {@code Reconciler} beans with the Java Operator SDK. */
@NullMarked
package io.hostplane.common.controller;

import org.jspecify.annotations.NullMarked;
