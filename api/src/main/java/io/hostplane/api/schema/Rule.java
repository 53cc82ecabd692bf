package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** A CEL rule on a value. One that mentions {@code oldSelf} runs only when an existing value is updated. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Repeatable(Rule.Several.class)
public @interface Rule {
    String value();

    String message();

    /** Holds repeated annotations. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @interface Several {
        Rule[] value();
    }
}
