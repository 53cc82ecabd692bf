package io.hostplane.controlplane.component;

import io.hostplane.controlplane.secret.Leaf;

/** kube-scheduler. */
final class Scheduler {
    private Scheduler() {}

    static Component describe(Placement placement) {
        return new ComponentBuilder(Component.SCHEDULER, placement)
                .serving(Port.SCHEDULER, Leaf.SCHEDULER_SERVER)
                .controller(Leaf.SCHEDULER_CLIENT)
                .build(ComponentBuilder.https(Port.SCHEDULER, "/healthz", "/healthz"));
    }
}
