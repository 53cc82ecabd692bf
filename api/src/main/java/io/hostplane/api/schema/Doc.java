package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** What {@code kubectl explain} says of a field. */
@Retention(RUNTIME)
@Target(RECORD_COMPONENT)
public @interface Doc {
    String value();
}
