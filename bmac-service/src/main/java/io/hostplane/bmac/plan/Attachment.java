package io.hostplane.bmac.plan;

import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.report.HostProgress;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.Edit;
import io.hostplane.bmac.resource.MetadataKeys;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Detaches a host from the management cluster's metal3 once it is installed, and attaches it again. A detached or
 * paused annotation that somebody else has set is left alone.
 */
record Attachment(ObservedHost observed, Edit<BareMetalHost> edit) {
    static final String PROVISIONED = "provisioned";

    /** assisted-service's own controller writes this value too, so either controller can take over from the other. */
    private static final String OURS = "assisted-service-controller";

    /** With this, metal3 keeps a deleted host until it is attached again. */
    private static final String OURS_DELAYING = "{\"deleteAction\":\"delay\"}";

    /**
     * Attaches the host of an Agent that was unbound. Returns what it waits for, or empty once it can boot the
     * discovery image again.
     */
    Optional<HostProgress> giveBack() {
        if (!observed.unbinding()) {
            return Optional.empty();
        }
        BareMetalHost host = edit.object();
        if (foreignHold().isPresent()) {
            return foreignHold().map(HostPhase.UNBOUND::waitingFor);
        }
        boolean wasDetached = host.has(MetadataKeys.DETACHED);
        attach();
        Stream.of(MetadataKeys.HARDWARE, MetadataKeys.ENROLLED).forEach(edit::removeAnnotation);
        boolean holdsSystem = observed.converged() ? host.state().equals(PROVISIONED) : wasDetached;
        if (holdsSystem) {
            edit.clear("image");
            edit.clear("customDeploy");
        }
        // Outside the converged flow, a host that runs the discovery image is in the state provisioned too.
        boolean awaitsDeprovisioning =
                host.state().equals(PROVISIONED) && !host.spec().has("image");
        return holdsSystem
                        || wasDetached
                        || awaitsDeprovisioning
                        || host.state().equals("deprovisioning")
                ? Optional.of(HostPhase.UNBOUND.waitingFor("metal3 to deprovision it"))
                : Optional.empty();
    }

    /** Detaches and pauses the host if that is due. Returns whether it is detached then. */
    boolean detachIfDue() {
        BareMetalHost host = edit.object();
        if (isForeign(MetadataKeys.DETACHED)) {
            return true;
        }
        if (observed.converged() && new Annotations(host).isOn(MetadataKeys.STAY_MANAGED) && !observed.removesNode()) {
            attach();
            return false;
        }
        boolean due = observed.converged()
                ? host.state().equals(PROVISIONED)
                : observed.agent().filter(Agent::doneWithDiscoveryImage).isPresent();
        if (due && !observed.unbinding()) {
            edit.annotate(MetadataKeys.DETACHED, observed.removesNode() ? OURS_DELAYING : OURS);
            pause();
            return true;
        }
        return host.has(MetadataKeys.DETACHED);
    }

    /** A restored host has no status, and metal3 reads the copy only while the host is not paused. */
    void resumeAfterRestore() {
        if (edit.object().state().isEmpty() && edit.object().has(MetadataKeys.STATUS)) {
            resume();
        }
    }

    void attach() {
        if (!isForeign(MetadataKeys.DETACHED)) {
            edit.removeAnnotation(MetadataKeys.DETACHED);
        }
        if (edit.object().annotation(MetadataKeys.PAUSED).equals(Optional.of(OURS))) {
            edit.removeAnnotation(MetadataKeys.STATUS);
        }
        resume();
    }

    void resume() {
        if (!isForeign(MetadataKeys.PAUSED)) {
            edit.removeAnnotation(MetadataKeys.PAUSED);
        }
    }

    /** Leaves the host detached, but tells metal3 not to delay its deletion any more. */
    void stopDelaying() {
        if (edit.object().annotation(MetadataKeys.DETACHED).equals(Optional.of(OURS_DELAYING))) {
            edit.annotate(MetadataKeys.DETACHED, OURS);
        }
    }

    /** Says what to wait for, if somebody else has detached or paused the host. */
    Optional<String> foreignHold() {
        return Stream.of(MetadataKeys.DETACHED, MetadataKeys.PAUSED)
                .filter(this::isForeign)
                .findFirst()
                .map("its annotation %s to be removed by whoever set it"::formatted);
    }

    private void pause() {
        BareMetalHost host = edit.object();
        if (!observed.properties().pauseProvisionedHosts()
                || !host.reportsDetached()
                || host.state().isEmpty()
                || isForeign(MetadataKeys.PAUSED)) {
            return;
        }
        // The status is compared as JSON, since assisted-service's own controller writes its fields in another order.
        if (!host.annotation(MetadataKeys.STATUS).flatMap(JsonText::read).equals(JsonText.read(host.status()))) {
            edit.annotate(MetadataKeys.STATUS, host.status());
        }
        edit.annotate(MetadataKeys.PAUSED, OURS);
    }

    private boolean isForeign(String annotation) {
        return edit.object()
                .annotation(annotation)
                .filter(value -> !value.equals(OURS) && !value.equals(OURS_DELAYING))
                .isPresent();
    }
}
