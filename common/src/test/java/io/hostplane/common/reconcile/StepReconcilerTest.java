package io.hostplane.common.reconcile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.controller.FleetController;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.plan.Planner;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.config.BaseConfigurationService;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class StepReconcilerTest {
    private static final Instant NOW = Instant.parse("2026-01-01T00:00:00Z");
    private static final Clock CLOCK = Clock.fixed(NOW, ZoneOffset.UTC);

    private final Problem wrong = Problem.invalid("It is wrong.");

    private final List<String> ran = new ArrayList<>();
    private final Step status = Step.status(() -> ran.add("status"));
    private final NodePool pool = new NodePool();

    @ControllerConfiguration(name = "sample")
    private static class Sample extends FinalizingReconciler<NodePool> implements Planner<NodePool> {
        private final Function<Reconciliation<NodePool>, List<Step>> steps;

        Sample(Function<Reconciliation<NodePool>, List<Step>> steps) {
            super(CLOCK);
            this.steps = steps;
        }

        @Override
        protected List<Step> steps(Reconciliation<NodePool> reconciliation) {
            return steps.apply(reconciliation);
        }

        @Override
        protected List<Step> cleanupSteps(Reconciliation<NodePool> reconciliation) {
            return steps.apply(reconciliation);
        }

        @Override
        protected OnConflict onConflict() {
            return OnConflict.REQUEUE;
        }
    }

    @ControllerConfiguration(name = "singleton")
    private static final class Singleton extends SingletonReconciler {
        Singleton() {
            super(
                    new ServiceEvents(
                            new Events(CLOCK, new ServiceIdentity("a", "b", "c")), new OperatorNamespace("d"), "e"),
                    CLOCK);
        }

        @Override
        protected List<Step> steps(Reconciliation<Namespace> reconciliation) {
            return List.of();
        }
    }

    @Test
    void theSdkFindsTheKindThroughTheBaseClasses() {
        BaseConfigurationService sdk = new BaseConfigurationService();

        assertThat(sdk.getConfigurationFor(new Sample(it -> List.of())).getResourceClass())
                .isEqualTo(NodePool.class);
        assertThat(sdk.getConfigurationFor(new Singleton()).getResourceClass()).isEqualTo(Namespace.class);
        assertThat(Singleton.class.isAnnotationPresent(FleetController.class)).isTrue();
    }

    @Test
    void aFailureSkipsTheLaterStepsUnlessItFailsAloneAndIsRechecked() {
        assertThat(reconcile(throwing(wrong).failsAlone(), step("a"), Step.requireReadable(named()), step("b"), status))
                .contains(10_000L);
        assertThat(ran).containsExactly("a", "status");
    }

    @Test
    void waitingWritesTheStatusAndPendingDoesNot() {
        assertThat(reconcile(Step.of("ask", () -> StepResult.pending("a registry")), step("a"), status))
                .isEmpty();
        assertThat(ran).isEmpty();

        assertThat(reconcile(Step.of("look", () -> StepResult.waitingFor("a router")), step("a"), status))
                .isEmpty();
        assertThat(ran).containsExactly("status");
    }

    @Test
    void anUnexpectedFailureIsThrownAfterTheStatus() {
        assertThatThrownBy(() -> reconcile(throwing(new IllegalStateException("bug")), status))
                .hasMessage("bug");
        assertThat(ran).containsExactly("status");
    }

    @Test
    void aProblemWithNoStatusToGoIntoIsThrown() {
        assertThatThrownBy(() -> reconcile(Step.of("check", () -> StepResult.failed(wrong))))
                .isEqualTo(wrong);
    }

    @Test
    void aConflictWritesNoStatusAndIsRequeued() {
        assertThat(reconcile(throwing(new KubernetesClientException("changed", 409, null)), status))
                .contains(250L);
        assertThat(ran).isEmpty();
    }

    @Test
    void aPauseSkipsStepsAndTheEarliestRequeueWins() {
        Sample paused = new Sample(reconciliation -> {
            reconciliation.requeueAt(NOW.minusSeconds(1));
            reconciliation.obeyPause(NOW.plusSeconds(5).toString());
            reconciliation.requeueAfter(Duration.ofMinutes(1));
            return List.of(step("a"), step("b").evenIfPaused(), status);
        });

        assertThat(paused.reconcile(pool, context()).getScheduleDelay()).contains(5_000L);
        assertThat(ran).containsExactly("b", "status");
    }

    @Test
    void aDryRunReportsProblemsAndWritesNoStatus() {
        Draft draft = new Draft();
        named();
        new Sample(it -> List.of(step("a").notInDryRun(), step("b"), throwing(wrong), status)).plan(context(), draft);

        assertThat(ran).containsExactly("b");
        assertThat(draft.forecast(null).problems()).containsExactly(wrong.message());
    }

    @Test
    void theFinalizerStaysUntilItsStepIsReached() {
        assertThat(removesFinalizer(step("a"))).isFalse();
        assertThat(removesFinalizer(throwing(wrong), Step.removeFinalizer(), status))
                .isFalse();
        assertThat(removesFinalizer(step("b"), Step.removeFinalizer(), status)).isTrue();
        assertThat(ran).containsExactly("a", "status", "b");
    }

    private NodePool named() {
        pool.setMetadata(new ObjectMetaBuilder()
                .withNamespace("clusters")
                .withName("one")
                .build());
        return pool;
    }

    private Optional<Long> reconcile(Step... steps) {
        return new Sample(it -> List.of(steps)).reconcile(pool, context()).getScheduleDelay();
    }

    private boolean removesFinalizer(Step... steps) {
        return new Sample(it -> List.of(steps)).cleanup(pool, context()).isRemoveFinalizer();
    }

    private Step step(String name) {
        return Step.run(name, () -> ran.add(name));
    }

    private static Step throwing(RuntimeException failure) {
        return Step.run("fail", () -> {
            throw failure;
        });
    }

    @SuppressWarnings("unchecked")
    private Context<NodePool> context() {
        return (Context<NodePool>) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) -> method.getName().equals("getPrimaryResource") ? pool : false);
    }
}
