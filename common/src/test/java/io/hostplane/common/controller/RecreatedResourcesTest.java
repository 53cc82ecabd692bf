package io.hostplane.common.controller;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.SampleService;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import io.javaoperatorsdk.operator.api.config.informer.Informer;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.Controller;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@WithApiServer
class RecreatedResourcesTest {
    private static final String PLAIN = "plain";
    private static final String ALL_EVENTS = "all-events";
    private static final String DELETION = "deletion";
    private static final int WORKERS = 2;

    /** The UID of each pass's resource, or {@link #DELETION}. */
    private static final List<String> PASSES = new CopyOnWriteArrayList<>();

    private static volatile CompletableFuture<Void> passesMayEnd;
    private static volatile CompletableFuture<Void> deletionsMayEnd;
    private static SampleService service;

    private KubernetesClient client;
    private String namespace;

    @ControllerConfiguration(name = PLAIN, informer = @Informer(labelSelector = "controller=" + PLAIN))
    static class Plain implements Reconciler<NodePool> {
        @Override
        public UpdateControl<NodePool> reconcile(NodePool pool, Context<NodePool> context) {
            boolean deletion = context.isPrimaryResourceDeleted();
            PASSES.add(deletion ? DELETION : pool.getMetadata().getUid());
            (deletion ? deletionsMayEnd : passesMayEnd).join();
            return UpdateControl.noUpdate();
        }
    }

    @ControllerConfiguration(
            name = ALL_EVENTS,
            triggerReconcilerOnAllEvents = true,
            informer = @Informer(labelSelector = "controller=" + ALL_EVENTS))
    static class AllEvents extends Plain {}

    @BeforeAll
    static void start(ApiServer server) {
        service = new SampleService(
                "namesakes",
                server.kubeconfig(),
                List.of(new Plain(), new AllEvents()),
                "hostplane.controller.workers=" + WORKERS);
        eventually(() -> List.of(PLAIN, ALL_EVENTS).forEach(RecreatedResourcesTest::controller));
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @BeforeEach
    void prepare(ApiServer server) {
        client = server.client();
        namespace = server.newNamespace();
        PASSES.clear();
        passesMayEnd = new CompletableFuture<>();
        deletionsMayEnd = new CompletableFuture<>();
    }

    @AfterEach
    void letPassesEnd() {
        passesMayEnd.complete(null);
        deletionsMayEnd.complete(null);
    }

    @ParameterizedTest
    @ValueSource(strings = {PLAIN, ALL_EVENTS})
    void aPassThatOutlivesItsResourceLeavesNothing(String controller) {
        NodePool pool = create(controller, "p");
        awaitPassOf(pool);
        delete(controller, pool);

        letPassesEnd();

        List<String> expected = controller.equals(PLAIN) ? List.of(uid(pool)) : List.of(uid(pool), DELETION);
        eventually(() -> assertThat(PASSES).contains(expected.get(expected.size() - 1)));
        throughout(Duration.ofMillis(300), () -> assertThat(PASSES.size()).isEqualTo(expected.size()));
        eventually(() -> assertThat(controller(controller).getEventProcessor())
                .extracting("resourceStateManager.states", MAP)
                .doesNotContainKey(ResourceID.fromResource(pool)));
    }

    @ParameterizedTest
    @ValueSource(strings = {PLAIN, ALL_EVENTS})
    void aNamesakeIsServedAfterItsPredecessorsPassAndNotBesideIt(String controller) {
        NodePool first = create(controller, "p");
        awaitPassOf(first);
        delete(controller, first);

        NodePool second = create(controller, "p");

        throughout(Duration.ofMillis(300), () -> assertThat(PASSES).containsExactly(uid(first)));
        letPassesEnd();
        awaitPassOf(second);
    }

    @Test
    void aNamesakeThatComesDuringThePassForTheDeletionIsServed() {
        passesMayEnd.complete(null);
        NodePool first = create(ALL_EVENTS, "p");
        awaitPassOf(first);
        delete(ALL_EVENTS, first);
        eventually(() -> assertThat(PASSES).contains(DELETION));

        NodePool second = create(ALL_EVENTS, "p");
        letPassesEnd();

        awaitPassOf(second);
    }

    @ParameterizedTest
    @ValueSource(strings = {PLAIN, ALL_EVENTS})
    void aNameWhosePassWasSkippedIsServedAgain(String controller) {
        for (int i = 0; i < WORKERS; i++) {
            awaitPassOf(create(controller, "busy-" + i));
        }
        delete(controller, create(controller, "p"));
        letPassesEnd();
        awaitPassOf(create(controller, "later"));

        awaitPassOf(create(controller, "p"));
    }

    /** As after a broken watch, when the new list shows the name with another UID and the same generation. */
    @ParameterizedTest
    @ValueSource(strings = {PLAIN, ALL_EVENTS})
    void aNamesakeThatIsReportedAsAnUpdateIsServed(String controller) {
        letPassesEnd();
        NodePool pool = create(controller, "p");
        awaitPassOf(pool);
        NodePool namesake = client.getKubernetesSerialization().clone(pool);
        namesake.getMetadata().setUid("another");
        PASSES.clear();

        controller(controller)
                .getEventSourceManager()
                .getControllerEventSource()
                .onUpdate(pool, namesake);

        awaitPassOf(pool);
    }

    /** Returns once the controller's cache has it. */
    private NodePool create(String controller, String name) {
        NodePool pool = SampleService.pool(namespace, name);
        pool.getMetadata().setLabels(Map.of("controller", controller));
        NodePool created = client.resource(pool).create();
        eventually(() -> assertThat(isCached(controller, created)).isTrue());
        return created;
    }

    private void delete(String controller, NodePool pool) {
        client.resource(pool).delete();
        eventually(() -> assertThat(isCached(controller, pool)).isFalse());
    }

    private static boolean isCached(String controller, NodePool pool) {
        return controller(controller)
                .getEventSourceManager()
                .getControllerEventSource()
                .get(ResourceID.fromResource(pool))
                .isPresent();
    }

    private static void awaitPassOf(NodePool pool) {
        eventually(() -> assertThat(PASSES.contains(uid(pool))).as("served").isTrue());
    }

    private static String uid(NodePool pool) {
        return pool.getMetadata().getUid();
    }

    @SuppressWarnings("unchecked")
    private static Controller<NodePool> controller(String name) {
        return (Controller<NodePool>) service.bean(Controllers.class).all().stream()
                .filter(controller -> controller.name().equals(name))
                .flatMap(controller -> controller.running().stream())
                .findFirst()
                .orElseThrow();
    }
}
