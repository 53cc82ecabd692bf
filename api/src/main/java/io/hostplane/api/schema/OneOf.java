package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** The values of a string that no controller branches on, or that may be empty. Others are enums. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
public @interface OneOf {
    String[] value();
}
