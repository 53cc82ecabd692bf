package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.TYPE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** Server-side apply replaces the object as a whole. */
@Retention(RUNTIME)
@Target(TYPE)
public @interface Atomic {}
