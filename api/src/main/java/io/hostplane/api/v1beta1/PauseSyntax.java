package io.hostplane.api.v1beta1;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Matches;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** What pausedUntil may say. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Matches(
        value = "^([Tt]rue|[Ff]alse|\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d.*)$",
        message = "must be true, false or a time such as 2030-01-31T12:00:00Z")
@interface PauseSyntax {}
