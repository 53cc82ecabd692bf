package io.hostplane.testing;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;

/** For a slow test whose subject others cover in part. {@code mvn verify} runs it only with {@code -Pproduct}, and {@code .ci/run} with {@code --all}. */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag("lengthy")
public @interface Lengthy {}
