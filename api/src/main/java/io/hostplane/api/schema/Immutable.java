package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** The value cannot change. The field can still be added, and removed unless it is {@link Permanent}. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
public @interface Immutable {
    /** Whether an empty string may still be replaced. */
    boolean unlessEmpty() default false;
}
