/** All code that relies on the internals of the Java Operator SDK. Check this package when the SDK is upgraded. */
@NullMarked
package io.hostplane.common.sdk;

import org.jspecify.annotations.NullMarked;
