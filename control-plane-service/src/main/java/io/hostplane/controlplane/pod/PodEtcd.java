package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.apply.Applier;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.EtcdServer;
import io.hostplane.controlplane.component.Port;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.runtime.EtcdStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The members of an etcd that runs as a StatefulSet, each with a claim of every generation that it has had. */
final class PodEtcd implements EtcdStorage {
    /** The message of a member that must join a cluster and finds none. */
    private static final String NO_CLUSTER_TO_JOIN = "cannot fetch cluster info";

    private static final String REVISION = "controller-revision-hash";
    private static final int CRASHES = 2;
    private static final Duration BRIEF_LIFE = Duration.ofMinutes(1);

    private final HostedControlPlane controlPlane;
    private final String namespace;
    private final Applier applier;
    private final Diagnosis diagnosis;
    private final BiFunction<String, Integer, Deployment> survivors;

    PodEtcd(
            HostedControlPlane controlPlane,
            Applier applier,
            Diagnosis diagnosis,
            BiFunction<String, Integer, Deployment> survivors) {
        this.controlPlane = controlPlane;
        this.namespace = controlPlane.getMetadata().getNamespace();
        this.applier = applier;
        this.diagnosis = diagnosis;
        this.survivors = survivors;
    }

    @Override
    public int generation() {
        return Math.max(
                runningGeneration().orElse(0),
                allClaims().stream().mapToInt(EtcdObjects::generationOf).max().orElse(0));
    }

    @Override
    public Data data(int generation) {
        if (!isManaged()) {
            return Data.NONE;
        }
        boolean hadData = hasHadData();
        if (claims(generation).isEmpty()
                && (!hadData
                        || applier.find(
                                        PersistentVolumeClaim.class,
                                        namespace,
                                        EtcdObjects.claim(Component.ETCD + "-0", generation))
                                .isEmpty())) {
            return hadData ? Data.LOST : Data.NONE;
        }
        boolean allEmpty = workload()
                .filter(etcd -> etcd.replicas() > 0
                        && etcd.pods().stream()
                                        .filter(pod -> Diagnosis.terminationMessages(pod)
                                                .anyMatch(message -> message.contains(NO_CLUSTER_TO_JOIN)))
                                        .count()
                                == etcd.replicas())
                .isPresent();
        return allEmpty ? Data.LOST : Data.PRESENT;
    }

    @Override
    public String location() {
        return "the PersistentVolumeClaims of StatefulSet " + namespace + "/" + Component.ETCD;
    }

    @Override
    public String locationAside(int generation) {
        return "the PersistentVolumeClaims " + namespace + "/" + EtcdObjects.claim(Component.ETCD + "-*", generation);
    }

    @Override
    public Optional<EtcdVersion> runningVersion() {
        return workload().stream()
                .flatMap(etcd -> Stream.concat(etcd.pods().stream(), etcd.leaving().stream()))
                // Only ready members count. One that refuses the data and exits has changed nothing, so its image may
                // be reverted.
                .filter(pod -> pod.getStatus().getContainerStatuses().stream()
                        .anyMatch(container -> container.getName().equals(Component.ETCD) && container.getReady()))
                .flatMap(pod -> version(pod.getSpec()).stream())
                .max(Comparator.naturalOrder());
    }

    @Override
    public Optional<EtcdVersion> describedVersion() {
        if (!hasHadData()) {
            return Optional.empty();
        }
        return applier.cached(StatefulSet.class, namespace, Component.ETCD)
                .flatMap(set -> version(set.getSpec().getTemplate().getSpec()));
    }

    @Override
    public int size() {
        return workload().map(Workload::replicas).orElse(0);
    }

    @Override
    public List<Member> members() {
        return workload().stream()
                .flatMap(etcd -> etcd.pods().stream()
                        .filter(pod -> pod.getStatus().getPodIP() != null)
                        .map(pod -> member(pod, etcd)))
                .toList();
    }

    @Override
    public boolean wipe(String member, String volume) {
        Optional<PersistentVolumeClaim> claim =
                claimOf(member).filter(it -> it.getMetadata().getUid().equals(volume));
        claim.ifPresent(old -> {
            applier.delete(old);
            // Kubernetes deletes a claim only once no scheduled pod uses it.
            applier.cached(Pod.class, namespace, member)
                    .filter(pod -> Workload.condition(pod, "PodScheduled")
                            .filter(it -> it.getStatus().equals("True"))
                            .isPresent())
                    .ifPresent(applier::delete);
        });
        return claim.isEmpty();
    }

    @Override
    public Optional<String> revive(String member, int generation) {
        applier.createOrUpdate(survivors.apply(member, generation));
        Workload survivor = Workload.find(applier, namespace, SidePods.SURVIVOR).orElseThrow();
        diagnosis.of(survivor, List.of()).ifPresent(problem -> {
            throw problem;
        });
        if (!survivor.isCurrent()) {
            return Optional.empty();
        }
        return survivor.readyPods().stream().findFirst().map(pod -> url(pod, EtcdServer.CLIENT_PORT));
    }

    boolean isManaged() {
        return Datastore.of(controlPlane).isManaged();
    }

    boolean hasHadData() {
        return applier.cached(ConfigMap.class, namespace, EtcdObjects.STATE)
                        .filter(EtcdObjects::hasHadData)
                        .isPresent()
                || controlPlane.hasRun()
                || workload().filter(Workload::isServing).isPresent();
    }

    /** Deletes the StatefulSet of another generation, because its claim templates are immutable. Returns whether there was none. */
    boolean makeWayFor(int generation) {
        if (runningGeneration().orElse(generation) == generation) {
            return true;
        }
        workload().map(Workload::object).ifPresent(applier::delete);
        return false;
    }

    List<PersistentVolumeClaim> allClaims() {
        return applier.owned(PersistentVolumeClaim.class, namespace);
    }

    List<PersistentVolumeClaim> claimsInUse() {
        return claims(runningGeneration().orElse(0));
    }

    private List<PersistentVolumeClaim> claims(int generation) {
        return allClaims().stream()
                .filter(claim -> EtcdObjects.generationOf(claim) == generation)
                .toList();
    }

    private Optional<PersistentVolumeClaim> claimOf(String member) {
        return applier.cached(
                PersistentVolumeClaim.class,
                namespace,
                EtcdObjects.claim(member, runningGeneration().orElse(0)));
    }

    private Optional<Integer> runningGeneration() {
        return applier.cached(StatefulSet.class, namespace, Component.ETCD).map(EtcdObjects::generationOf);
    }

    private Optional<Workload> workload() {
        return Workload.find(applier, namespace, Component.ETCD);
    }

    private Member member(Pod pod, Workload etcd) {
        String name = pod.getMetadata().getName();
        boolean broken = pod.getStatus().getContainerStatuses().stream().anyMatch(PodEtcd::keepsCrashing)
                && etcd.readyPods().stream()
                        .anyMatch(other -> Metadata.label(other, REVISION).equals(Metadata.label(pod, REVISION)));
        return new Member(
                name,
                url(pod, EtcdServer.CLIENT_PORT),
                url(pod, EtcdServer.METRICS_PORT).replace("https:", "http:"),
                PodPlacement.member(namespace, name, EtcdServer.PEER_PORT).url(),
                Workload.isReady(pod),
                broken,
                claimOf(name).map(claim -> claim.getMetadata().getUid()).orElse(""));
    }

    /**
     * Whether the container repeatedly exits soon after its start. OOM kills do not count, because they are no sign of damaged
     * data.
     */
    private static boolean keepsCrashing(ContainerStatus container) {
        return container.getRestartCount() >= CRASHES
                && !container.getReady()
                && container.getState().getRunning() == null
                && Diagnosis.lastEnd(container)
                        .filter(end -> !"OOMKilled".equals(end.getReason())
                                && end.getStartedAt() != null
                                && end.getFinishedAt() != null
                                && Instant.parse(end.getStartedAt())
                                        .plus(BRIEF_LIFE)
                                        .isAfter(Instant.parse(end.getFinishedAt())))
                        .isPresent();
    }

    private static Optional<EtcdVersion> version(PodSpec pod) {
        return pod.getContainers().stream()
                .filter(container -> container.getName().equals(Component.ETCD))
                .findFirst()
                .flatMap(container -> EtcdVersion.ofImage(container.getImage()));
    }

    private static String url(Pod pod, Port port) {
        return new Endpoint(pod.getStatus().getPodIP(), port.inPod()).url();
    }
}
