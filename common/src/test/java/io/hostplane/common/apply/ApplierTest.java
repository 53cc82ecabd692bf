package io.hostplane.common.apply;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.DaemonSet;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.SampleService;
import io.hostplane.common.status.Problems;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.WithApiServer;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@WithApiServer
class ApplierTest {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    private static SampleService service;

    private final ApiServer server;
    private final KubernetesClient client;
    private final String namespace;
    private final NodePool pool;
    private final Queue<String> problems = new ConcurrentLinkedQueue<>();
    private volatile List<HasMetadata> desired = List.of();
    private volatile String lastPass = "";

    ApplierTest(ApiServer server) {
        this.server = server;
        this.client = server.client();
        this.namespace = server.newNamespace();
        this.pool = SampleService.pool(namespace, "pool");
    }

    @BeforeAll
    static void start(ApiServer server) {
        service = new SampleService("applier", server.kubeconfig());
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @BeforeEach
    void createPool() {
        onPass(applier -> {
            desired.forEach(applier::createOrUpdate);
            applier.prune();
        });
        client.resource(pool).create();
    }

    private void onPass(Consumer<Applier> work) {
        service.onPass(pool, (seen, context) -> {
            Problems failures = new Problems();
            failures.run(() -> work.accept(new Applier(context)));
            failures.combined().ifPresent(problem -> problems.add(problem.reason() + ": " + problem.message()));
            lastPass = Metadata.annotation(seen, "touched").orElse("");
        });
    }

    /** Returns after a whole pass that wanted these. */
    private void pass(HasMetadata... objects) {
        desired = List.of(objects);
        String mark = UUID.randomUUID().toString();
        SampleService.touch(client, pool, mark);
        eventually(() -> assertThat(lastPass).isEqualTo(mark));
    }

    private ConfigMap configMap(String name, String value) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .endMetadata()
                .addToData("key", value)
                .build();
    }

    private Deployment deployment(String app) {
        return YAML.unmarshal("""
                metadata: {namespace: %s, name: app}
                spec:
                  selector: {matchLabels: {app: %s}}
                  template:
                    metadata: {labels: {app: %2$s}}
                    spec:
                      volumes: [{name: scratch, emptyDir: {}}]
                      containers:
                        - name: app
                          image: image
                          args: [a, b]
                          ports: [{containerPort: 80}]
                          env: [{name: EMPTY, value: ""}, {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
                          resources: {requests: {cpu: 1000m, memory: 1024Mi}}
                """.formatted(namespace, app), Deployment.class);
    }

    private void patch(HasMetadata object, PatchType type, String patch) {
        client.resource(object)
                .patch(
                        new PatchContext.Builder()
                                .withPatchType(type)
                                .withFieldManager("intruder")
                                .build(),
                        patch);
    }

    private List<AuditLog.Request> requests(AuditLog audit, String resource) {
        return audit.requests(service.userAgent()).stream()
                .filter(request -> request.resource().equals(resource)
                        && request.namespace().equals(namespace))
                .toList();
    }

    @Test
    void whatTheServerStoresInAnotherFormCostsOneRequestThenNoneEvenAfterARestart() {
        AuditLog audit = server.audit();
        pass(deployment("a"));
        patch(
                deployment("a"),
                PatchType.JSON_MERGE,
                "{\"metadata\":{\"labels\":{\"theirs\":\"kept\"}},\"spec\":{\"replicas\":3}}");
        pass(deployment("a"));
        service.close();
        service = new SampleService("applier", server.kubeconfig());
        onPass(applier -> desired.forEach(applier::createOrUpdate));
        pass(deployment("a"));

        assertThat(requests(audit, "deployments"))
                .extracting(AuditLog.Request::verb)
                .containsExactly("patch");
        assertThat(client.resource(deployment("a")).get().getSpec().getReplicas())
                .isEqualTo(3);
        assertThat(problems).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'op':'replace','path':'/spec/template/spec/containers/0/image','value':'other'}",
                "{'op':'remove','path':'/spec/template/spec/containers/0/env/1'}",
                "{'op':'remove','path':'/spec/template/spec/containers/0/args/0'}",
                "{'op':'remove','path':'/spec/template/spec/containers/0/resources/requests/cpu'}",
                "{'op':'remove','path':'/metadata/labels'}",
                "{'op':'remove','path':'/metadata/annotations'}"
            })
    void driftIsRepaired(String operation) {
        pass(deployment("a"));
        Deployment before = client.resource(deployment("a")).get();

        patch(before, PatchType.JSON, "[" + operation.replace('\'', '"') + "]");

        eventually(() -> {
            Deployment after = client.resource(before).get();
            assertThat(after.getSpec()).isEqualTo(before.getSpec());
            assertThat(after.getMetadata().getLabels())
                    .isEqualTo(before.getMetadata().getLabels());
            assertThat(after.getMetadata().getAnnotations())
                    .isEqualTo(before.getMetadata().getAnnotations());
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'op':'replace','path':'/spec/template/spec/containers/0/image','value':'other'}",
                "{'op':'remove','path':'/spec/template/spec/containers/0/env/1'}",
                "{'op':'remove','path':'/spec/template/spec/containers/0/resources/requests'}",
                "{'op':'add','path':'/spec/template/spec/containers/0/args/-','value':'c'}"
            })
    void driftIsRepairedInAKindWhoseContentIsNotCached(String operation) {
        DaemonSet daemons = YAML.convertValue(
                YAML.convertValue(deployment("a"), ObjectNode.class).put("kind", "DaemonSet"), DaemonSet.class);
        pass(daemons);
        DaemonSet before = client.resource(daemons).get();
        AuditLog audit = server.audit();

        patch(before, PatchType.JSON_MERGE, "{\"metadata\":{\"labels\":{\"theirs\":\"harmless\"}}}");
        patch(before, PatchType.JSON, "[" + operation.replace('\'', '"') + "]");

        eventually(() -> assertThat(client.resource(before).get().getSpec()).isEqualTo(before.getSpec()));
        pass(daemons);
        assertThat(requests(audit, "daemonsets"))
                .extracting(AuditLog.Request::verb)
                .containsExactly("patch");
        pass();
        assertThat(client.resource(daemons).get()).isNull();
    }

    @Test
    void aDeletedObjectComesBack() {
        pass(configMap("a", "1"));

        client.resource(configMap("a", "1")).delete();

        eventually(() ->
                assertThat(client.resource(configMap("a", "1")).get().getData()).containsEntry("key", "1"));
    }

    @Test
    void prunesWhatIsNoLongerWantedAndNothingElse() {
        client.resource(configMap("theirs", "1")).create();
        pass(configMap("kept", "1"), configMap("dropped", "1"));

        pass(configMap("kept", "2"));

        assertThat(client.configMaps().inNamespace(namespace).list().getItems())
                .extracting(map -> map.getMetadata().getName() + map.getData())
                .containsExactlyInAnyOrder("theirs{key=1}", "kept{key=2}");
    }

    @Test
    void anotherOwnersObjectIsRefusedEvenIfOurCacheCannotSeeIt() {
        ConfigMap theirs = configMap("a", "theirs");
        theirs.getMetadata().setAnnotations(Map.of(Metadata.OWNER, "other/pool"));
        client.resource(theirs).create();

        pass(configMap("a", "ours"));
        pass();

        assertThat(problems)
                .isNotEmpty()
                .allMatch(problem ->
                        problem.startsWith("OwnedByAnother: ConfigMap " + namespace + "/a belongs to other/pool"));
        assertThat(client.resource(theirs).get().getData()).containsEntry("key", "theirs");
    }

    @Test
    void anImmutableFieldIsChangedByReplacingTheObject() {
        pass(deployment("a"));

        pass(deployment("b"));

        assertThat(client.resource(deployment("b"))
                        .get()
                        .getSpec()
                        .getSelector()
                        .getMatchLabels())
                .containsEntry("app", "b");
        assertThat(problems).isEmpty();
    }

    @Test
    void butNotWhereThatWouldLoseData() {
        Secret opaque = Secrets.ofEncoded(namespace, "a", "Opaque", Map.of("ours", "AA=="));
        pass(opaque);
        patch(opaque, PatchType.JSON_MERGE, "{\"data\":{\"theirs\":\"AA==\"}}");

        pass(Secrets.ofEncoded(namespace, "a", "example.com/other", Map.of("ours", "AA==")));

        assertThat(problems)
                .anyMatch(problem -> problem.startsWith("ImmutableField: ") && problem.contains("could lose data"));
        assertThat(client.resource(opaque).get().getData()).containsKey("theirs");
    }

    @Test
    void aFightIsReportedAsALoopAndNamesTheOtherWriter() {
        pass(configMap("a", "ours"));

        for (int round = 0; round < LoopDetector.LIMIT; round++) {
            eventually(
                    () -> assertThat(client.resource(configMap("a", "")).get().getData())
                            .containsEntry("key", "ours"));
            patch(configMap("a", ""), PatchType.JSON_MERGE, "{\"data\":{\"key\":\"theirs\"}}");
        }

        eventually(() -> assertThat(problems)
                .anyMatch(problem -> problem.startsWith("UpdateLoop: ConfigMap " + namespace + "/a")
                        && problem.contains("intruder")));
    }

    @Test
    void aLoopIsForgottenAfterItsWindow() {
        AtomicLong time = new AtomicLong();
        LoopDetector detector = new LoopDetector(time::get);
        IntStream.range(0, LoopDetector.LIMIT).forEach(i -> detector.wrote("object", "hash"));

        assertThat(detector.isLooping("object", "hash")).isTrue();
        assertThat(detector.isLooping("object", "new content")).isFalse();
        time.set(LoopDetector.WINDOW.toNanos() + 1);
        assertThat(detector.isLooping("object", "hash")).isFalse();
    }

    @Test
    void aKeyThatTheCacheHasNotSeenIsAdoptedAndNeverOverwrittenOrPruned() {
        Secret existing = client.resource(Secrets.of(namespace, "ca", Map.of("key", "the first")))
                .create();
        Queue<String> adopted = new ConcurrentLinkedQueue<>();
        onPass(applier -> adopted.add(Secrets.text(
                        applier.createOrAdopt(Secrets.of(namespace, "ca", Map.of("key", "a second"))), "key")
                .orElseThrow()));
        pass();
        onPass(Applier::prune);
        pass();

        Secret after = client.resource(existing).get();
        assertThat(adopted).containsOnly("the first");
        assertThat(after.getData()).isEqualTo(existing.getData());
        assertThat(Metadata.annotation(after, Metadata.OWNER)).contains(Metadata.key(pool));
    }

    @Test
    void ourOwnWriteIsInTheCacheAtOnce() {
        Queue<String> seen = new ConcurrentLinkedQueue<>();
        onPass(applier -> IntStream.range(0, 20).filter(i -> seen.size() < 20).forEach(i -> {
            applier.createOrUpdate(configMap("a", "v" + i));
            seen.add(applier.cached(ConfigMap.class, namespace, "a")
                    .orElseThrow()
                    .getData()
                    .get("key"));
        }));

        pass();

        assertThat(seen)
                .containsExactlyElementsOf(
                        IntStream.range(0, 20).mapToObj(i -> "v" + i).toList());
    }

    @Test
    void aDeleteSparesALaterObjectOfTheSameName() {
        ConfigMap earlier = client.resource(configMap("a", "1")).create();
        ExactDelete.send(client, earlier);
        ExactDelete.send(client, earlier);
        client.resource(configMap("a", "2")).create();

        ExactDelete.send(client, earlier);

        assertThat(client.resource(earlier).get().getData()).containsEntry("key", "2");
    }
}
