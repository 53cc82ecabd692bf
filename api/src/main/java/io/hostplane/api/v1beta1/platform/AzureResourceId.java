package io.hostplane.api.v1beta1.platform;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE_USE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import io.hostplane.api.schema.Rule;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** The ID of a resource in a resource group. */
@Retention(RUNTIME)
@Target({RECORD_COMPONENT, TYPE_USE})
@Rule(
        value = "self.split('/')[4].matches(r'[\\w().-]') && !self.split('/')[4].endsWith('.')",
        message = "must name a resource group, which cannot end in a dot")
public @interface AzureResourceId {}
