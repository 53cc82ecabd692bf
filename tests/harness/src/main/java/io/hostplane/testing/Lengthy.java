package io.hostplane.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/**
 * For a slow test. {@code mvn verify} runs it only with {@code -Pproduct}. {@code .ci/run} runs it, unless
 * {@code .ci/only-with-all} lists it.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag("lengthy")
public @interface Lengthy {}
