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
 * Takes a host away from the hub's metal3 once it is installed, and gives it back. A detached or paused annotation with
 * another's value is that one's, and is left as it is.
 */
record Attachment(ObservedHost observed, Edit<BareMetalHost> edit) {
    static final String PROVISIONED = "provisioned";

    /** The original's value, so that either controller can take over from the other. */
    private static final String OURS = "assisted-service-controller";

    /** With this, metal3 keeps a deleted host until it is attached again. */
    private static final String OURS_DELAYING = "{\"deleteAction\":\"delay\"}";

    /** For an Agent that was unbound. Present until the host can take the discovery image again. */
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
        // A classic host is in that state with the discovery image too.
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

    /** Leaves the host detached, but no longer has metal3 hold its deletion up. */
    void stopDelaying() {
        if (edit.object().annotation(MetadataKeys.DETACHED).equals(Optional.of(OURS_DELAYING))) {
            edit.annotate(MetadataKeys.DETACHED, OURS);
        }
    }

    /** What is waited for while somebody else keeps metal3 from the host. */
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
        // The original writes the same status with its fields in another order.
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
