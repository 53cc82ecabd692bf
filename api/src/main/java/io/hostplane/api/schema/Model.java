package io.hostplane.api.schema;

import static java.lang.annotation.ElementType.TYPE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/** Marks a part of a resource. Unknown fields are skipped, so that a newer CRD stops no watch. */
@Retention(RUNTIME)
@Target(TYPE)
@JacksonAnnotationsInside
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonInclude(JsonInclude.Include.NON_NULL)
public @interface Model {
    /** Describes each field of this type that has no {@link Doc}. */
    String value();
}
