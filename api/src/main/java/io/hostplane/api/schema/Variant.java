package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** A member of a union: the field is allowed only while a sibling has a certain value. */
@Retention(RUNTIME)
@Target(RECORD_COMPONENT)
public @interface Variant {
    /** The value that selects this field. */
    String value();

    /** The sibling that selects. */
    String of() default "type";

    /** Whether the field must be set while it is selected. */
    boolean required() default true;
}
