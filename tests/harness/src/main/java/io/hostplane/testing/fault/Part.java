package io.hostplane.testing.fault;

import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Runs those cases of a parameterized test in whose arguments {@code -Dhostplane.faults.only=REGEX} is found. */
public final class Part implements ExecutionCondition {
    private static final Pattern ONLY = Pattern.compile(System.getProperty("hostplane.faults.only", ""));

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        boolean isCase =
                context.getParent().flatMap(ExtensionContext::getTestMethod).isPresent();
        return !isCase || ONLY.matcher(context.getDisplayName()).find()
                ? ConditionEvaluationResult.enabled("It is asked for")
                : ConditionEvaluationResult.disabled("hostplane.faults.only leaves it out");
    }
}
