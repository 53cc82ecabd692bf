package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** What the API server stores in place of an absent field. */
@Retention(RUNTIME)
@Target(RECORD_COMPONENT)
public @interface Default {
    /** The text itself for a string, a quantity or an enum; otherwise JSON. */
    String value();
}
