package io.hostplane.api.v1beta1.platform;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Matches;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** The characters of a tag's key or value. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Matches(value = "^[\\w.:/=+@-]+$", message = "may hold only letters, digits and _ . : / = + @ -")
public @interface AwsTagSyntax {}
