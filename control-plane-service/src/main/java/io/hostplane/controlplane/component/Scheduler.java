package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.Leaf;
import io.hostplane.controlplane.spec.Settings;

/** kube-scheduler. */
final class Scheduler {
    private Scheduler() {}

    static Component describe(Settings settings, Placement placement) {
        return new ComponentBuilder(Component.SCHEDULER, settings, placement)
                .serving(Port.SCHEDULER, Leaf.SCHEDULER_SERVER)
                .controller(Leaf.SCHEDULER_CLIENT)
                .build(ComponentBuilder.https(Port.SCHEDULER, "/healthz", "/healthz"));
    }
}
