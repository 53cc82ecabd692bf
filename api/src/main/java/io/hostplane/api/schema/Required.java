package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** Overrides the usual reading, in which a field is required unless it is nullable or has a default. */
@Retention(RUNTIME)
@Target(RECORD_COMPONENT)
public @interface Required {
    boolean value() default true;
}
