package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** A list without duplicates, which server-side apply merges item by item. */
@Retention(RUNTIME)
@Target(RECORD_COMPONENT)
public @interface Unique {
    /** The fields that identify an item; none for a list of strings. */
    String[] by() default {};
}
