package io.hostplane.local.installation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.local.LocalException;
import io.hostplane.local.Poll;
import io.hostplane.local.files.LogFile;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.process.IdleTime;
import io.hostplane.local.process.ProcessFailedException;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.StartupDeadline;
import io.hostplane.local.programs.Program;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Creates the example's cluster, and waits until it can be used. */
public final class Demo {
    static final String KUBECONFIG = "demo.kubeconfig";

    private static final Duration IDLE_LIMIT = Duration.ofMinutes(3);

    /** A Blocked status may date from before a restart, and a killed service's Lease takes a while to expire. */
    private static final Duration BLOCKED_GRACE = Duration.ofSeconds(30);

    /**
     * The state in which the demo cluster was left.
     *
     * @param kubeconfig empty if the cluster was hibernated before it had one
     */
    public record Outcome(Optional<String> kubeconfig, boolean hibernated) {}

    private final KubernetesClient management;
    private final Installation installation;
    private final ClusterReader clusters;
    private final Consumer<String> progress;
    private final String howToSkip;

    public Demo(
            KubernetesClient management,
            Installation installation,
            ClusterReader clusters,
            Consumer<String> progress,
            String howToSkip) {
        this.management = management;
        this.installation = installation;
        this.clusters = clusters;
        this.progress = progress;
        this.howToSkip = howToSkip;
    }

    /** Creates the missing objects and waits. Existing objects are not changed, so a hibernated cluster stays hibernated. */
    public Outcome bringUp(List<HasMetadata> example, StartupDeadline deadline) {
        example.stream()
                .filter(object -> !exists(object))
                .forEach(object -> management.resource(object).create());
        HasMetadata named = example.stream()
                .filter(object -> object.getKind().equals("HostedCluster"))
                .findFirst()
                .orElseThrow(() -> new LocalException("The example holds no HostedCluster."));
        String title = Metadata.describe(named);
        progress.accept("Waiting for " + title);

        long start = System.nanoTime();
        long lastUnblocked = start;
        IdleTime idle = new IdleTime();
        while (true) {
            HostedCluster cluster = clusters.get(
                            management,
                            named.getMetadata().getNamespace(),
                            named.getMetadata().getName())
                    .orElse(null);
            if (cluster == null || cluster.isMarkedForDeletion()) {
                throw new LocalException(title + " is being deleted. Run up again once it is gone.");
            }
            if (Metadata.isTrue(cluster, Operation.HIBERNATE)) {
                progress.accept(
                        "%s is hibernated. 'hostplane wake %s' starts it.".formatted(title, Metadata.key(cluster)));
                return new Outcome(publishedKubeconfig(cluster), true);
            }
            Optional<Condition> available = Condition.find(cluster.status().conditions(), ConditionTypes.AVAILABLE);
            Optional<Condition> progressing = Condition.find(cluster.status().conditions(), ConditionTypes.PROGRESSING);
            boolean settled = available.filter(Condition::holds).isPresent()
                    && (progressing.filter(Condition::holds).isEmpty() || isRotating(cluster));
            Optional<String> kubeconfig =
                    settled ? publishedKubeconfig(cluster).filter(Demo::isUsable) : Optional.empty();
            if (kubeconfig.isPresent()) {
                progress.accept(title + " is available");
                return new Outcome(kubeconfig, false);
            }
            available
                    .filter(condition -> !condition.holds())
                    .ifPresent(condition -> progress.accept("  " + condition.message()));
            long now = System.nanoTime();
            if (progressing
                    .filter(condition -> condition.reason().equals(Reasons.BLOCKED))
                    .isEmpty()) {
                lastUnblocked = now;
            }
            if (deadline.isOverdue(title, idle, IDLE_LIMIT) || now - lastUnblocked > BLOCKED_GRACE.toNanos()) {
                throw failure(cluster, progressing);
            }
            Poll.pause(Poll.pauseAfter(Duration.ofNanos(now - start)));
        }
    }

    private boolean exists(HasMetadata object) {
        return object instanceof HostedCluster
                ? clusters.get(
                                management,
                                object.getMetadata().getNamespace(),
                                object.getMetadata().getName())
                        .isPresent()
                : management.resource(object).get() != null;
    }

    /** A rotation keeps a cluster Progressing until its nodes have followed, and the cluster serves meanwhile. */
    private static boolean isRotating(HostedCluster cluster) {
        return Stream.of(Operation.ROTATE_CA, Operation.ROTATE_SIGNING_KEY)
                .flatMap(operation -> Condition.find(cluster.status().conditions(), operation.condition()).stream())
                .anyMatch(condition -> condition.reason().equals(Reasons.IN_PROGRESS));
    }

    private Optional<String> publishedKubeconfig(HostedCluster cluster) {
        Secret secret = management
                .secrets()
                .inNamespace(cluster.getMetadata().getNamespace())
                .withName(Names.publishedKubeconfig(cluster))
                .get();
        return Optional.ofNullable(secret)
                .map(it -> it.getData().getOrDefault(Names.KUBECONFIG_KEY, ""))
                .map(encoded -> new String(Base64.getDecoder().decode(encoded), UTF_8));
    }

    /** The default service account shows that the controller manager works too; without it, no pod is admitted. */
    private static boolean isUsable(String kubeconfig) {
        try (KubernetesClient guest = LocalClients.open(kubeconfig, "hostplane-cli")) {
            return "ok".equals(guest.raw("/readyz"))
                    && guest.serviceAccounts()
                                    .inNamespace("default")
                                    .withName("default")
                                    .get()
                            != null;
        } catch (KubernetesClientException e) {
            return false;
        }
    }

    /** Attaches the log of the failing component, or else that of the service which had to act next. */
    private LocalException failure(HostedCluster cluster, Optional<Condition> progressing) {
        String cause = progressing.map(Condition::message).orElse("It has no status.");
        boolean handedOver =
                !requireNonNullElse(cluster.status().conditions(), List.of()).isEmpty() && !clusters.isStuck(cluster);
        ProcessGroup guest = installation.guest(cluster);
        LogFile log = failingComponent(cluster, guest)
                .map(guest::log)
                .orElseGet(() ->
                        installation.processes().log(handedOver ? "control-plane-service" : "hosted-cluster-service"));
        return new ProcessFailedException(
                "%s did not become available. %s\nTo start without waiting for it, and repair it, %s."
                        .formatted(Metadata.describe(cluster), cause, howToSkip),
                log);
    }

    /** Returns the first failing component in starting order. */
    private static Optional<String> failingComponent(HostedCluster cluster, ProcessGroup guest) {
        if (trueCondition(cluster, ConditionTypes.DEGRADED)
                .filter(degraded -> degraded.reason().equals(Reasons.COMPONENT_FAILING))
                .isEmpty()) {
            return Optional.empty();
        }
        if (trueCondition(cluster, ConditionTypes.ETCD_AVAILABLE).isEmpty()) {
            return Optional.of(Program.ETCD.fileName());
        }
        if (trueCondition(cluster, ConditionTypes.API_SERVER_AVAILABLE).isEmpty()) {
            return Optional.of(Program.API_SERVER.fileName());
        }
        return guest.state().declared().stream()
                .map(ProcessSpec::name)
                .filter(name -> guest.running(name).isEmpty())
                .findFirst();
    }

    private static Optional<Condition> trueCondition(HostedCluster cluster, String type) {
        return Condition.find(cluster.status().conditions(), type).filter(Condition::holds);
    }
}
