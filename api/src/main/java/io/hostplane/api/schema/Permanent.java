package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** Once set, the field cannot be removed from its object. */
@Retention(RUNTIME)
@Target(RECORD_COMPONENT)
public @interface Permanent {}
