package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** A URL with the scheme https. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Rule(value = "isURL(self) && url(self).getScheme() == 'https'", message = "must be an https:// URL")
public @interface HttpsUrl {}
