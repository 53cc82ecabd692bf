package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a reconciler whose resource need not be served. Until it is, the service is ready and says that it waits. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface OptionalApi {
    /** Further kinds that it waits for. */
    Class<? extends HasMetadata>[] alsoNeeds() default {};
}
