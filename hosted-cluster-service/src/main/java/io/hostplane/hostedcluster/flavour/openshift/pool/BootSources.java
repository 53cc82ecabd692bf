package io.hostplane.hostedcluster.flavour.openshift.pool;

import io.fabric8.kubernetes.api.model.ConfigMap;
import java.util.List;
import java.util.Map;

/**
 * The objects that a pool's configuration is made from.
 *
 * @param core what the control-plane-operator asks of every worker
 * @param tuned what the node tuning operator has made of the pool's {@code spec.tuningConfig}
 * @param own the pool's {@code spec.config}
 * @param trustBundle empty if the cluster names none
 * @param cloudConfig the entries of the cloud provider's ConfigMap, on a platform whose workers get it
 */
record BootSources(
        List<ConfigMap> core,
        List<ConfigMap> tuned,
        List<ConfigMap> own,
        String pullSecret,
        String trustBundle,
        Map<String, String> cloudConfig) {
    @Override
    public String toString() {
        return "The sources of a pool's configuration";
    }
}
