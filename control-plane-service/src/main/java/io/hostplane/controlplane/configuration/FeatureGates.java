package io.hostplane.controlplane.configuration;

import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.configuration.FeatureGateConfig;
import io.hostplane.common.status.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Kubernetes' gates, as the feature set CustomNoUpgrade lists them. The other sets are OpenShift's. */
final class FeatureGates {
    private static final String FIELD = "configuration.featureGate";

    private FeatureGates() {}

    static SortedMap<String, Boolean> of(HostedControlPlaneSpec spec) {
        SortedMap<String, Boolean> gates = new TreeMap<>();
        customSet(spec).map(FeatureGateConfig::customNoUpgrade).ifPresent(custom -> {
            add(gates, "enabled", Fields.list(custom.enabled()), true);
            add(gates, "disabled", Fields.list(custom.disabled()), false);
        });
        return Collections.unmodifiableSortedMap(gates);
    }

    static Stream<String> appliedFields(HostedControlPlaneSpec spec) {
        return customSet(spec).isPresent() ? Stream.of(FIELD) : Stream.empty();
    }

    private static Optional<FeatureGateConfig> customSet(HostedControlPlaneSpec spec) {
        return Optional.ofNullable(spec.configuration())
                .map(ClusterConfiguration::featureGate)
                .filter(gate -> "CustomNoUpgrade".equals(gate.featureSet()));
    }

    private static void add(SortedMap<String, Boolean> gates, String list, List<String> names, boolean enabled) {
        String path = "spec." + FIELD + ".customNoUpgrade." + list;
        for (String name : names) {
            if (!name.matches("[A-Za-z0-9]+")) {
                throw Problem.invalid(
                        "%s holds '%s', which is no gate of Kubernetes. Remove it.".formatted(path, name));
            }
            if (gates.computeIfAbsent(name, unused -> enabled) != enabled) {
                throw Problem.invalid("%s holds %s, which is also enabled. Remove one.".formatted(path, name));
            }
        }
    }
}
