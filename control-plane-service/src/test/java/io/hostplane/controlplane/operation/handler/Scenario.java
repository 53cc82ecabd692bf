package io.hostplane.controlplane.operation.handler;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.backup.BackupProperties;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.Scheduler;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationStateBuilder;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import java.security.PublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** A control plane in memory, which has started and is well. Each reconcile reads the state from its stored form, as after a crash. */
final class Scenario implements Lookups, Effect.Interpreter {
    static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");
    static final String OLD = "kube-apiserver:v1.34.3";
    static final String NEW = "kube-apiserver:v1.35.0";

    private static final List<String> COMPONENTS = List.of(Component.ETCD, Component.API_SERVER, Scheduler.NAME);
    private static final BackupProperties STORE = properties(Map.of("hostplane.backup.directory", "unused"));

    final HostedControlPlane controlPlane;
    OperationState state = new OperationStateBuilder().build();
    Instant now = NOON;
    boolean rolledOut = true;
    boolean savingKeys;
    Optional<String> activeKey = Optional.empty();
    Instant casNearTheirEnd = NOON.plus(Duration.ofDays(3000));
    int successorCas;
    boolean expiredCa;
    Optional<PublicKey> nextSigningKey = Optional.empty();
    Optional<List<String>> publishedKeyIds = Optional.empty();
    Optional<Problem> changedKeys = Optional.empty();
    Optional<Safeguards> safeguards = Optional.of(Safeguards.ALL);
    Identity admin = Safeguards.ALL.admin();
    boolean mastersPublished;
    boolean draining;
    EtcdVersion etcdOfRelease = EtcdVersion.V3_6;
    List<EtcdStorage.Member> members = List.of(member(0, true), member(1, true), member(2, true));
    int etcdGeneration;
    boolean etcdData = true;

    /** The effects and the problems of the last reconcile. */
    final List<Effect<?>> effects = new ArrayList<>();

    Problems problems = new Problems();

    private final Map<String, ComponentStatus> components = new TreeMap<>();
    private final Map<Class<?>, Object> results = new HashMap<>();
    private BackupProperties backups = STORE;
    private Optional<OperationsReport> report = Optional.empty();

    Scenario() {
        this("{}");
    }

    Scenario(String specPatch) {
        controlPlane = Fixtures.controlPlane(specPatch);
        settle();
        given(next -> {
            next.releases = OperationState.Releases.of(OLD);
            next.accept(Operation.UPGRADE, OLD);
            next.series = "5e71e5";
            next.backedUpTo = NOON;
        });
        annotate(Operation.BACKUP_SCHEDULE, "Off");
    }

    static Scenario withUnmanagedEtcd() {
        return new Scenario(
                "{etcd: {managementType: Unmanaged, managed: null, unmanaged: {endpoint: 'https://etcd.example:2379', tls: {clientSecret: {name: etcd}}}}}");
    }

    /** Returns a member that is either ready or keeps crashing. */
    static EtcdStorage.Member member(int index, boolean ready) {
        String name = "etcd-" + index;
        return new EtcdStorage.Member(
                name, "client-" + index, "metrics-" + index, "peer-" + index, ready, !ready, "volume-" + index);
    }

    Scenario given(Consumer<OperationStateBuilder> changes) {
        state = state.with(changes);
        return this;
    }

    Scenario annotate(String name, String value) {
        controlPlane.getMetadata().getAnnotations().put(name, value);
        return this;
    }

    Scenario ask(Operation operation, String request) {
        return annotate(operation.annotation().orElseThrow(), request);
    }

    Scenario withdraw(Operation operation) {
        controlPlane
                .getMetadata()
                .getAnnotations()
                .remove(operation.annotation().orElseThrow());
        return this;
    }

    Scenario at(Operation operation, String request, Step step) {
        return at(operation, request, step, Map.of());
    }

    /** Puts an operation at a step, which began at noon. */
    Scenario at(Operation operation, String request, Step step, Map<String, String> notes) {
        operation.annotation().ifPresent(name -> annotate(name, request));
        return given(next -> {
            next.accept(operation, request);
            next.tasks.put(operation, new Task(request, step, NOON, NOON, notes));
        });
    }

    Scenario after(Duration time) {
        now = NOON.plus(time);
        return this;
    }

    Scenario withoutStore() {
        backups = properties(Map.of());
        return this;
    }

    Scenario settle() {
        COMPONENTS.forEach(name -> components.put(name, new ComponentStatus(name, true, true, Optional.empty())));
        return this;
    }

    Scenario rolling(String name) {
        components.put(name, new ComponentStatus(name, true, false, Optional.empty()));
        return this;
    }

    Scenario starting(String name) {
        components.put(name, new ComponentStatus(name, false, false, Optional.empty()));
        return this;
    }

    Scenario failing(String name) {
        components.put(
                name,
                new ComponentStatus(
                        name, false, false, Optional.of(new Problem(Reasons.COMPONENT_FAILING, "It crashes."))));
        return this;
    }

    /** Sets the result of a kind of effect. Until then, a job has no result and a write succeeds. */
    <T> Scenario answer(Class<? extends Effect<T>> effect, T result) {
        results.put(effect, result);
        return this;
    }

    Scenario fail(Class<? extends Effect<?>> effect, Problem problem) {
        results.put(effect, problem);
        return this;
    }

    Scenario reconcile() {
        effects.clear();
        problems = new Problems();
        OperationState stored = OperationState.read(state.toConfigMap("clusters-c"));
        ControlPlaneSecrets secrets =
                new ControlPlaneSecrets(Map.of(), casNearTheirEnd, casNearTheirEnd, casNearTheirEnd, activeKey);
        Optional<RolledOut> rollout = rolledOut
                ? Optional.of(new RolledOut(settingsAt(target()), secrets, new Endpoint("api.example", 6443)))
                : Optional.empty();
        Observation observed =
                new Observation(controlPlane, stored, rollout, List.copyOf(components.values()), backups, this, now);
        OperationRunner.Result result = new OperationRunner(observed, this, savingKeys, problems)
                .run(Duration.ofMinutes(15), Duration.ofHours(24));
        state = result.state();
        report = Optional.of(result.report());
        return this;
    }

    /** Reconciles once, and asserts the step at which the operation then stands, and all the effects on the way. */
    Scenario expect(Operation operation, Step step, Effect<?>... expected) {
        reconcile();
        assertThat(state.task(operation).map(Task::step)).contains(step);
        assertThat(verdict(operation.condition()).reason())
                .as(message(operation))
                .isEqualTo(Reasons.IN_PROGRESS);
        assertThat(effects).containsExactly(expected);
        return this;
    }

    Scenario expectDone(Operation operation, String message, Effect<?>... expected) {
        return expectEnd(operation, true, message, expected);
    }

    Scenario expectRefused(Operation operation, String message, Effect<?>... expected) {
        return expectEnd(operation, false, message, expected);
    }

    private Scenario expectEnd(Operation operation, boolean done, String message, Effect<?>... expected) {
        String request = state.task(operation).orElseThrow().request();
        reconcile();
        assertThat(state.task(operation)).as(message(operation)).isEmpty();
        assertThat(state.outcome(operation)).contains(new OperationState.Outcome(request, done, message, now));
        assertThat(effects).containsExactly(expected);
        return this;
    }

    /** Asserts that a failing effect shows in the operation's condition, and leaves the state as it was. */
    void expectFailure(Operation operation, Class<? extends Effect<?>> effect) {
        OperationState before = state;
        fail(effect, new Problem(Reasons.ETCD_UNREACHABLE, "No answer.")).reconcile();
        assertThat(verdict(operation.condition()).reason()).isEqualTo(Reasons.ETCD_UNREACHABLE);
        assertThat(message(operation)).endsWith("No answer.");
        assertThat(state).isEqualTo(before);
        results.remove(effect);
    }

    RolloutTarget target() {
        return state.rolloutTarget(controlPlane.getSpec().releaseImage(), hasTwoCas());
    }

    OperationsReport report() {
        return report.orElseThrow();
    }

    Verdict verdict(String type) {
        return report().verdicts().stream()
                .filter(it -> it.type().equals(type))
                .findFirst()
                .orElseThrow();
    }

    String message(Operation operation) {
        return verdict(operation.condition()).message();
    }

    Map<String, String> notes(Operation operation) {
        return state.task(operation).orElseThrow().notes();
    }

    @Override
    @SuppressWarnings("unchecked") // answer() takes only the effect's own type.
    public <T> T perform(Effect<T> effect, Observation observed) {
        effects.add(effect);
        boolean isJob =
                effect.getClass().getGenericInterfaces()[0].getTypeName().contains("Optional");
        Object result = results.getOrDefault(effect.getClass(), isJob ? Optional.empty() : true);
        if (result instanceof Problem problem) {
            throw problem;
        }
        return (T) result;
    }

    @Override
    public boolean hasTwoCas() {
        return successorCas > 0;
    }

    @Override
    public boolean hasExpiredCa(Instant now) {
        return expiredCa;
    }

    @Override
    public int successorCas() {
        return successorCas;
    }

    @Override
    public Optional<PublicKey> nextSigningKey() {
        return nextSigningKey;
    }

    @Override
    public Optional<List<String>> publishedKeyIds() {
        return publishedKeyIds;
    }

    @Override
    public Optional<Problem> changedKeys(Map<String, String> fingerprints) {
        return changedKeys;
    }

    @Override
    public Optional<Safeguards> safeguards() {
        return safeguards;
    }

    @Override
    public boolean isAdmin(Identity identity) {
        return admin.equals(identity);
    }

    @Override
    public boolean trustsPublishedMasters() {
        return mastersPublished;
    }

    @Override
    public boolean isApiServerDraining() {
        return draining;
    }

    @Override
    public Settings settingsAt(RolloutTarget target) {
        return Settings.of(controlPlane, Fixtures.NOTHING_PROVIDED, target, Components.ALL);
    }

    @Override
    public Optional<List<EtcdChoice>> etcdPath(Settings present, String release) {
        return present.target()
                .etcd()
                .version()
                .orElse(etcdOfRelease)
                .pathTo(etcdOfRelease)
                .map(path -> path.stream()
                        .map(version -> new EtcdChoice(release, Optional.of(version)))
                        .toList());
    }

    @Override
    public List<EtcdStorage.Member> etcdMembers() {
        return members;
    }

    @Override
    public int etcdSize() {
        return members.size();
    }

    @Override
    public int etcdGeneration() {
        return etcdGeneration;
    }

    @Override
    public boolean hasEtcdData(int generation) {
        return etcdData;
    }

    @Override
    public String etcdLocationAside(int generation) {
        return "the volumes of generation " + generation;
    }

    private static BackupProperties properties(Map<String, String> values) {
        return new Binder(new MapConfigurationPropertySource(values))
                .bindOrCreate("hostplane.backup", BackupProperties.class);
    }
}
