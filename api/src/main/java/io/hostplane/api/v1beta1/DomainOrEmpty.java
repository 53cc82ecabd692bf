package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DOMAIN;
import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** A DNS domain, a single label, or nothing. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Length(max = 253)
@Matches(value = "^(" + DOMAIN + "|[a-zA-Z0-9-]*)$", message = "must be a DNS name, such as example.com")
@interface DomainOrEmpty {}
