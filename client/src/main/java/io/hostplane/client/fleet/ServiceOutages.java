package io.hostplane.client.fleet;

import io.hostplane.api.Metadata;
import java.util.List;
import java.util.Optional;

/** Tells from its Lease whether a service runs. */
record ServiceOutages(ClusterSnapshot snapshot) {

    /** Returns the service's outage. A service without a Lease may be switched off, so that counts only if the cluster waits for it. */
    Optional<RootCause> of(String service, boolean awaited) {
        Unstructured lease = snapshot.leases().get(service);
        String instance = snapshot.instance(service);
        if (lease == null
                || (lease.exists()
                        ? ClusterSnapshot.isHeld(lease, snapshot.now())
                        : !awaited && instance.equals(service))) {
            return Optional.empty();
        }
        String name = "Lease %s/hostplane-%s".formatted(snapshot.home(), instance);
        return Optional.of(RootCause.of(
                name + (lease.exists() ? " was last renewed at " + lease.text("/spec/renewTime") : " does not exist"),
                "%s is not running: nothing holds its %s.".formatted(instance, name),
                remedy(service)));
    }

    List<String> remedy(String service) {
        boolean local = snapshot.leases().values().stream()
                .anyMatch(lease -> lease.annotation(Metadata.POD).equals(Optional.of("")));
        String instance = snapshot.instance(service);
        if (!instance.equals(service)) {
            return List.of(
                    Remedies.kubectl(snapshot.home(), "logs", "deployment/hostplane-" + instance),
                    "# If you have removed the shard, docs/guides/fleet/scaling.md says how to take its clusters back.");
        }
        return local
                ? List.of("./hostplane up")
                : List.of(
                        Remedies.kubectl(snapshot.home(), "get", "pods"),
                        Remedies.kubectl(snapshot.home(), "logs", "deployment/hostplane-" + service),
                        "# If you have switched it off: "
                                + Remedies.kubectl(snapshot.home(), "delete", "lease", "hostplane-" + service));
    }
}
