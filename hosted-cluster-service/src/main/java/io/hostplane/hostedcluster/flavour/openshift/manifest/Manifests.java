package io.hostplane.hostedcluster.flavour.openshift.manifest;

import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.support.workload.StaticObjects;
import java.util.ArrayList;
import java.util.List;

/** The YAML resources of this package. Each call returns a copy of its own, for the caller to adapt. */
public final class Manifests {
    private static final StaticObjects FILES = new StaticObjects(Manifests.class);

    private Manifests() {}

    /** A pod without images: its first container gets the component's, and the others the operator's. */
    public static PodSpec pod(String name) {
        return read("pod/" + name, PodSpec.class);
    }

    public static List<PolicyRule> rules(String name) {
        return new ArrayList<>(List.of(read("rules/" + name, PolicyRule[].class)));
    }

    public static <T> T read(String name, Class<T> type) {
        return FILES.read(name, type);
    }
}
