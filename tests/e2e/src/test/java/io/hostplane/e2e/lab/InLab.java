package io.hostplane.e2e.lab;

import io.hostplane.e2e.Command;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.ResourceAccessMode;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.ResourceLockTarget;

/**
 * Gives each test a {@link Lab}, and removes what the test made. What a failed test made stays until the next run, and
 * its logs, pods and events are kept in {@code target/lab-failure/<test>}.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(InLab.Extension.class)
@Execution(ExecutionMode.CONCURRENT)
@ResourceLock(value = InLab.LOCK, mode = ResourceAccessMode.READ, target = ResourceLockTarget.CHILDREN)
@interface InLab {
    String LOCK = "the lab";

    /** For a test that disturbs the node or the services, or that others would disturb. */
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @ResourceLock(LOCK)
    @interface Alone {}

    final class Extension implements ParameterResolver, BeforeEachCallback, AfterEachCallback {
        private static final ExtensionContext.Namespace STORE = ExtensionContext.Namespace.create(InLab.class);

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Lab.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return lab(context);
        }

        @Override
        public void beforeEach(ExtensionContext context) {
            context.getRoot().getStore(STORE).computeIfAbsent("cleared", unused -> {
                lab(context).clearEarlierRuns();
                return true;
            });
        }

        @Override
        public void afterEach(ExtensionContext context) {
            if (context.getExecutionException().isEmpty()) {
                lab(context).clear();
                return;
            }
            String test = context.getRequiredTestClass().getSimpleName() + "."
                    + context.getRequiredTestMethod().getName();
            Command.run(Map.of(), "", List.of(Lab.script("run"), "evidence", test));
            lab(context).removeSecondNode();
        }

        private static Lab lab(ExtensionContext context) {
            return context.getStore(STORE).computeIfAbsent(Lab.class, unused -> new Lab(), Lab.class);
        }
    }
}
