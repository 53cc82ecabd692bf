package io.hostplane.hostedcluster.addon.scheduling.serving;

import io.fabric8.kubernetes.api.model.Node;
import io.hostplane.api.RequestServing;
import io.hostplane.hostedcluster.Installation;
import io.hostplane.testing.ClusterHandle;
import java.util.List;

/** Request-serving nodes, as a kubelet would register them. */
record Nodes(Installation installation) {
    static final String DEDICATED =
            "annotations: {%s: %s}".formatted(RequestServing.TOPOLOGY, RequestServing.DEDICATED);

    /** Named as the pair, the size and the zone. */
    Node add(String pair, String size, String zone) {
        return installation.create(Node.class, """
                metadata:
                  name: %1$s-%2$s-%3$s
                  annotations: {machine.openshift.io/machine: openshift-machine-api/%1$s-%2$s-%3$s}
                  labels:
                    hypershift.openshift.io/request-serving-component: "true"
                    hypershift.openshift.io/cluster-size: %2$s
                    osd-fleet-manager.openshift.io/paired-nodes: %1$s
                    topology.kubernetes.io/zone: %3$s
                status: {conditions: [{type: Ready, status: "True"}]}
                """.formatted(pair, size, zone));
    }

    void addPair(String pair, String size) {
        add(pair, size, "a");
        add(pair, size, "b");
    }

    List<ServingNode> of(ClusterHandle cluster) {
        return installation
                .client()
                .nodes()
                .withLabel(RequestServing.CLUSTER, cluster.controlPlaneNamespace())
                .list()
                .getItems()
                .stream()
                .map(ServingNode::of)
                .toList();
    }
}
