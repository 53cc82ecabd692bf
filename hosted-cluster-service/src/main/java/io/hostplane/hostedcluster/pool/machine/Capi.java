package io.hostplane.hostedcluster.pool.machine;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.hostedcluster.manifest.Foreign;
import java.util.List;
import java.util.Optional;

/** Cluster API's kinds for a pool. */
public final class Capi {
    /** Those that a pool's controller makes. */
    public static final List<Class<? extends Foreign>> MADE =
            List.of(MachineDeployment.class, MachineSet.class, MachineHealthCheck.class);

    static final String GROUP = "cluster.x-k8s.io";
    static final String CLUSTER_LABEL = GROUP + "/cluster-name";

    private Capi() {}

    static Optional<JsonNode> condition(Foreign object, String type) {
        return object.status()
                .path("conditions")
                .valueStream()
                .filter(it -> it.path("type").asText().equals(type))
                .findFirst();
    }

    static boolean holds(Foreign object, String type) {
        return condition(object, type)
                .filter(it -> it.path("status").asText().equals("True"))
                .isPresent();
    }

    /** Replaces its machines when their template changes. */
    @Group(GROUP)
    @Version("v1beta1")
    @Kind("MachineDeployment")
    @Plural("machinedeployments")
    public static final class MachineDeployment extends Foreign implements Namespaced {}

    /** Keeps a number of machines. */
    @Group(GROUP)
    @Version("v1beta1")
    @Kind("MachineSet")
    @Plural("machinesets")
    public static final class MachineSet extends Foreign implements Namespaced {}

    /** Replaces the machines whose nodes stay unready. */
    @Group(GROUP)
    @Version("v1beta1")
    @Kind("MachineHealthCheck")
    @Plural("machinehealthchecks")
    public static final class MachineHealthCheck extends Foreign implements Namespaced {}

    /** One worker. */
    @Group(GROUP)
    @Version("v1beta1")
    @Kind("Machine")
    @Plural("machines")
    public static final class Machine extends Foreign implements Namespaced {}
}
