package io.hostplane.e2e.lab;

import io.hostplane.e2e.Command;
import io.hostplane.testing.Workspace;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives tests the {@link Lab}, each time without a HostedCluster. What a failed test made stays until the next test
 * starts, and its logs, pods and events are kept in {@code target/lab-failure/<test>}.
 */
final class InLab implements ParameterResolver, BeforeEachCallback, AfterEachCallback {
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
        lab(context).clear();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (context.getExecutionException().isEmpty()) {
            lab(context).clear();
            return;
        }
        String test = context.getRequiredTestClass().getSimpleName() + "."
                + context.getRequiredTestMethod().getName();
        Command.run(
                Map.of(), "", List.of(Workspace.checkout().resolve("lab/run").toString(), "evidence", test));
    }

    private static Lab lab(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Lab.class, unused -> new Lab(), Lab.class);
    }
}
