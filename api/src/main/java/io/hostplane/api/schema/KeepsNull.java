package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** An explicit null is stored, where it would otherwise be dropped. */
@Retention(RUNTIME)
@Target(RECORD_COMPONENT)
public @interface KeepsNull {}
