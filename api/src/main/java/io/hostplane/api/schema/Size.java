package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** Bounds the items of a list, the entries of a map or the fields of an object. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
public @interface Size {
    long min() default Long.MIN_VALUE;

    long max() default Long.MAX_VALUE;
}
