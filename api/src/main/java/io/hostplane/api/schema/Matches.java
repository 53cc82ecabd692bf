package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** A rule that a string has a match of an RE2 expression. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Repeatable(Matches.Several.class)
public @interface Matches {
    String value();

    String message();

    /** Holds repeated annotations. */
    @Retention(RUNTIME)
    @Target({RECORD_COMPONENT, TYPE_USE})
    @interface Several {
        Matches[] value();
    }
}
