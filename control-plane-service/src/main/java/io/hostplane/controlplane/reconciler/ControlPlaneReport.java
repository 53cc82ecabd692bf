package io.hostplane.controlplane.reconciler;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneStatus;
import io.hostplane.api.v1beta1.reference.KeyReference;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.controlplane.hardening.HardeningReport;
import io.hostplane.controlplane.operation.handler.OperationsReport;
import io.hostplane.controlplane.runtime.ComponentStatus;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.spec.IgnoredFields;
import io.hostplane.support.spec.Specs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The status of a HostedControlPlane, from what one reconciliation has observed.
 *
 * @param rollout empty if a pause or a problem prevented the rollout; the components are then those of an earlier one
 * @param validUntil when the first certificate expires, if this reconciliation has read any
 */
record ControlPlaneReport(
        HostedControlPlane controlPlane,
        boolean paused,
        Optional<Rollout> rollout,
        List<ComponentStatus> components,
        Set<String> appliedByRuntime,
        OperationsReport operations,
        HardeningReport hardening,
        Optional<Instant> validUntil,
        Problems problems,
        Instant now) {
    private static final Set<String> CONFIGURATION_REASONS = Set.of(
            Reasons.INVALID_CONFIGURATION,
            Reasons.SECRET_NOT_FOUND,
            Reasons.UNSUPPORTED,
            Reasons.VERSION_NOT_INSTALLED);

    private static final Set<String> CRASH_REASONS = Set.of(Reasons.COMPONENT_FAILING, "CrashLoopBackOff");

    List<Verdict> verdicts() {
        return Stream.of(
                        alwaysPresent().stream(),
                        certificates().stream(),
                        operations.verdicts().stream(),
                        hardening.verdicts().stream())
                .flatMap(verdicts -> verdicts)
                .toList();
    }

    Map<String, String> annotations() {
        Map<String, String> annotations = new TreeMap<>(operations.annotations());
        certificatesExpire()
                .ifPresent(
                        time -> annotations.put(StatusAnnotations.CERTIFICATES_EXPIRE, StatusAnnotations.text(time)));
        hardening.safeguards().ifPresent(it -> annotations.put(StatusAnnotations.SAFEGUARDS, SafeguardStore.text(it)));
        return annotations;
    }

    /** If no certificate could be read, the last published expiry stands. */
    private Optional<Instant> certificatesExpire() {
        return validUntil.or(
                () -> StatusAnnotations.time(Metadata.annotation(controlPlane, StatusAnnotations.CERTIFICATES_EXPIRE)));
    }

    private Optional<Verdict> certificates() {
        String type = ConditionTypes.CERTIFICATES_VALID;
        return certificatesExpire()
                .map(expiry -> expiry.isAfter(now)
                        ? Verdict.good(
                                type,
                                true,
                                "The control plane's certificates are valid until %s."
                                        .formatted(StatusAnnotations.text(expiry)))
                        : Verdict.bad(
                                type,
                                false,
                                new Problem(
                                        "CertificatesExpired",
                                        "A certificate of the control plane expired at %s. They are renewed unless the cluster is paused, has lost a CA or its data, or has a refused setting that holds up the rotation of its CAs."
                                                .formatted(expiry))));
    }

    private List<Verdict> alwaysPresent() {
        return List.of(
                availability(ConditionTypes.AVAILABLE, Component.API_SERVER, "The API server answers."),
                availability(ConditionTypes.API_SERVER_AVAILABLE, Component.API_SERVER, "The API server answers."),
                // The API server is ready only while it reaches etcd, which is all that is known of an external etcd.
                availability(
                        ConditionTypes.ETCD_AVAILABLE,
                        Datastore.of(controlPlane).isManaged() ? Component.ETCD : Component.API_SERVER,
                        "etcd is healthy."),
                progressing(),
                degraded(),
                validConfiguration(),
                allFieldsApplied());
    }

    boolean allServe() {
        return components.stream()
                .allMatch(
                        component -> component.serving() && component.failure().isEmpty());
    }

    /** Whether every component runs what this reconciliation has rolled out. */
    boolean isFinished() {
        return rollout.isPresent() && components.stream().allMatch(ComponentStatus::settled);
    }

    HostedControlPlaneStatus status(List<Condition> conditions) {
        HostedControlPlaneStatus last = controlPlane.status();
        Optional<String> release = operations.release();
        return new HostedControlPlaneStatus(
                        conditions,
                        rollout.map(it -> it.addresses().published()).orElse(last.controlPlaneEndpoint()),
                        rollout.isPresent()
                                ? new KeyReference(Names.ADMIN_KUBECONFIG, Names.KUBECONFIG_KEY)
                                : last.kubeConfig(),
                        isReady(Component.API_SERVER),
                        isReady(Component.API_SERVER) || last.initialized(),
                        release.orElse(last.releaseImage()),
                        release.map(image -> Specs.version(image).number()).orElse(last.version()))
                .withCustomKubeconfig(
                        rollout.isPresent() ? rollout.get().customKubeconfig().orElse(null) : last.customKubeconfig());
    }

    private Verdict availability(String type, String component, String message) {
        if (isReady(component)) {
            return new Verdict(type, "True", Reasons.AS_EXPECTED, message, Verdict.Tone.NEUTRAL);
        }
        return operations
                .stopped()
                .or(this::obstacle)
                .map(problem -> Verdict.neutral(type, false, problem.reason(), problem.message()))
                .orElseGet(() -> Verdict.neutral(
                        type, false, Reasons.WAITING_FOR_AVAILABLE, "Waiting for " + component + " to start."));
    }

    private Verdict validConfiguration() {
        String type = ConditionTypes.VALID_CONTROL_PLANE_CONFIGURATION;
        Optional<Problem> problem = problems.combined(CONFIGURATION_REASONS::contains);
        // The runtime checks the settings only in a rollout, so a pause cannot clear its refusal.
        return Condition.find(controlPlane.status().conditions(), type)
                .filter(last -> paused && problem.isEmpty() && !last.holds())
                .map(last -> Verdict.unknown(type, "It is checked in full once spec.pausedUntil no longer holds."))
                .orElseGet(() -> Verdict.unless(problem, type, "The control plane can run as specified."));
    }

    private Verdict progressing() {
        if (paused) {
            return Verdict.neutral(
                    ConditionTypes.PROGRESSING,
                    false,
                    Reasons.BLOCKED,
                    "Nothing is changed while spec.pausedUntil holds.");
        }
        Optional<Problem> obstacle = obstacle();
        if (obstacle.isPresent()) {
            boolean waiting = obstacle.get().reason().equals(Reasons.WAITING_FOR_AVAILABLE);
            return Verdict.neutral(
                    ConditionTypes.PROGRESSING,
                    waiting,
                    waiting ? Reasons.ROLLING_OUT : Reasons.BLOCKED,
                    obstacle.get().message());
        }
        if (operations.underWay().isPresent()) {
            return Verdict.neutral(
                    ConditionTypes.PROGRESSING,
                    true,
                    Reasons.ROLLING_OUT,
                    operations.underWay().get());
        }
        if (operations.stopped().isPresent()) {
            return Verdict.neutral(
                    ConditionTypes.PROGRESSING,
                    false,
                    operations.stopped().get().reason(),
                    operations.stopped().get().message());
        }
        KubernetesVersion version = rollout.orElseThrow().settings().version();
        return isFinished()
                ? Verdict.neutral(
                        ConditionTypes.PROGRESSING, false, Reasons.AS_EXPECTED, "Every component runs " + version + ".")
                : Verdict.neutral(
                        ConditionTypes.PROGRESSING,
                        true,
                        Reasons.ROLLING_OUT,
                        "Starting the components of " + version + ".");
    }

    private Verdict degraded() {
        return problems.combined(reason ->
                        !CONFIGURATION_REASONS.contains(reason) && !reason.equals(Reasons.WAITING_FOR_AVAILABLE))
                .or(this::failingComponent)
                .map(problem -> Verdict.bad(ConditionTypes.DEGRADED, true, problem))
                .orElseGet(() -> Verdict.good(
                        ConditionTypes.DEGRADED, false, "No component is failing, and no key or data is missing."));
    }

    private Verdict allFieldsApplied() {
        if (controlPlane.getSpec() == null) {
            return Verdict.unknown(ConditionTypes.ALL_FIELDS_APPLIED, "The spec cannot be read.");
        }
        List<String> ignored = Stream.concat(
                        IgnoredFields.of(controlPlane, appliedByRuntime).stream(),
                        rollout.stream().flatMap(Rollout::ignoredAdditions))
                .toList();
        return ignored.isEmpty()
                ? Verdict.good(ConditionTypes.ALL_FIELDS_APPLIED, true, "Every field of the spec takes effect.")
                : Verdict.neutral(
                        ConditionTypes.ALL_FIELDS_APPLIED,
                        false,
                        Reasons.FIELDS_IGNORED,
                        "These fields are stored but have no effect: " + String.join(", ", ignored) + ".");
    }

    private Optional<Problem> obstacle() {
        return problems.combined().or(this::failingComponent);
    }

    /** Returns the first failure in starting order, since the later components usually fail because of it. */
    private Optional<Problem> failingComponent() {
        return components.stream()
                .flatMap(component -> component.failure().map(failure -> advised(component.name(), failure)).stream())
                .findFirst();
    }

    /** A crashed program's output names no field of the spec, so this adds the component's advice. */
    private Problem advised(String component, Problem failure) {
        if (!CRASH_REASONS.contains(failure.reason())) {
            return failure;
        }
        return rollout.flatMap(it -> it.adviceFor(component))
                .map(advice -> new Problem(failure.reason(), failure.message() + " " + advice))
                .orElse(failure);
    }

    private boolean isReady(String name) {
        return components.stream().anyMatch(component -> component.name().equals(name) && component.serving());
    }
}
