package io.hostplane.bmac.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.bmac.BmacProperties;
import io.hostplane.bmac.Samples;
import io.hostplane.bmac.report.HostProgress;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.AgentClusterInstall;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.ClusterDeployment;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.bmac.resource.InfraEnv;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.spoke.SpokeTask;
import io.hostplane.common.status.Problem;
import io.hostplane.testing.Examples;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A host's surroundings as plain values, to which its plans are applied. */
final class Sketch implements HostEffects {
    static final Instant NOW = Instant.parse("2030-01-01T12:00:00Z");
    private static final KubernetesSerialization JSON = new KubernetesSerialization();

    final ObjectNode host = Samples.host("h", Samples.MAC);
    ObjectNode agent = Samples.agent("a", Samples.MAC);
    ObjectNode infraEnv = Samples.infraEnv();
    ObjectNode cluster;
    ObjectNode install;
    final List<ObjectNode> rivals = new ArrayList<>();
    boolean converged;
    boolean pauses = true;
    boolean bootImagePending;
    Instant now = NOW;

    /** By the task's class: its result, or its {@link Problem}. Any other is under way for ever. */
    final Map<Class<?>, Object> spoke = new HashMap<>();

    final List<SpokeTask<?>> tasks = new ArrayList<>();
    HostPlan last;

    Sketch converged(boolean on) {
        converged = on;
        return this;
    }

    Sketch host(String change) {
        Examples.merge(host, change);
        return this;
    }

    Sketch agent(String change) {
        Examples.merge(agent, change);
        return this;
    }

    Sketch annotated(String name, String value) {
        return host(Samples.annotation(name, value));
    }

    Sketch inRunningCluster() {
        cluster = Samples.cluster("c");
        install = Samples.install("c");
        return agent(Samples.boundTo("n", "c"));
    }

    Sketch deleted() {
        return host("metadata: {deletionTimestamp: '2030-01-01T11:00:00Z'}");
    }

    /** Plans, and writes nothing. */
    HostPlan plan() {
        Duration second = Duration.ofSeconds(20);
        last = HostPlanner.plan(
                new ObservedHost(
                        read(host, BareMetalHost.class).orElseThrow(),
                        read(infraEnv, InfraEnv.class),
                        read(agent, Agent.class),
                        rivals.stream()
                                .flatMap(rival -> read(rival, BareMetalHost.class).stream())
                                .toList(),
                        read(cluster, ClusterDeployment.class),
                        read(install, AgentClusterInstall.class),
                        bootImagePending,
                        new BmacProperties(converged, Duration.ofSeconds(60), pauses, second, second, second),
                        now),
                this);
        return last;
    }

    /** Makes one reconciliation's first writes, in the reconciler's order. Returns how many it made. */
    int reconcile(int atMost) {
        HostPlan plan = plan();
        List<Runnable> writes = new ArrayList<>();
        if (plan.deletesAgent()) {
            writes.add(() -> agent = null);
        }
        if (!plan.host().isEmpty()) {
            writes.add(() -> apply(plan.host(), host));
        }
        plan.agent().filter(edit -> !edit.isEmpty()).ifPresent(edit -> writes.add(() -> apply(edit, agent)));
        writes.stream().limit(atMost).forEach(Runnable::run);
        return Math.min(writes.size(), atMost);
    }

    /** Makes reconciliations until one writes nothing. */
    Sketch settle() {
        assertThat(IntStream.range(0, 6).anyMatch(i -> reconcile(Integer.MAX_VALUE) == 0))
                .as("The passes come to rest")
                .isTrue();
        return this;
    }

    HostProgress progress() {
        return last.progress().orElseThrow();
    }

    List<String> problems() {
        return progress().problems().stream().map(Problem::message).toList();
    }

    String annotation(String name) {
        return host.at("/metadata/annotations").path(name).textValue();
    }

    boolean approved() {
        return agent.at("/spec/approved").asBoolean();
    }

    boolean held() {
        return host.at("/metadata/finalizers").toString().contains(MetadataKeys.FINALIZER);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> Optional<T> inSpoke(ResourceID name, SpokeTask<T> task) {
        tasks.add(task);
        if (spoke.get(task.getClass()) instanceof Problem problem) {
            throw problem;
        }
        return Optional.ofNullable((T) spoke.get(task.getClass()));
    }

    @Override
    public String fencingSecret(Agent its) {
        return "made";
    }

    private static void apply(Edit<?> edit, ObjectNode object) {
        Stream.of("/metadata/annotations", "/metadata/labels").forEach(object::withObject);
        Examples.merge(object, edit.changes().toString());
    }

    private static <T> Optional<T> read(ObjectNode object, Class<T> kind) {
        return Optional.ofNullable(object).map(present -> {
            present.withObject("/metadata").put("namespace", "n");
            return JSON.convertValue(present, kind);
        });
    }
}
