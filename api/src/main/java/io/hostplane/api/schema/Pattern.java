package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** An OpenAPI pattern, in RE2 syntax. {@link Matches} gives a better message, but draws on the CEL budget. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
public @interface Pattern {
    String value();
}
