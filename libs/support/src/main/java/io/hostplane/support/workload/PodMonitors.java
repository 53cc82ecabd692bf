package io.hostplane.support.workload;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says what Prometheus scrapes. */
public final class PodMonitors {
    private PodMonitors() {}

    /** The spec of a PodMonitor for the pods' port {@code metrics}, whose series get the cluster's ID. */
    public static ObjectNode spec(String namespace, Map<String, String> selector, @Nullable String clusterId) {
        ObjectNode spec = JsonNodeFactory.instance.objectNode();
        spec.putObject("namespaceSelector").putArray("matchNames").add(namespace);
        selector.forEach(spec.withObject("/selector/matchLabels")::put);
        ObjectNode endpoint = spec.putArray("podMetricsEndpoints").addObject().put("port", "metrics");
        if (clusterId != null) {
            for (String stage : List.of("relabelings", "metricRelabelings")) {
                endpoint.putArray(stage)
                        .addObject()
                        .put("action", "replace")
                        .put("targetLabel", "_id")
                        .put("replacement", clusterId);
            }
        }
        return spec;
    }
}
