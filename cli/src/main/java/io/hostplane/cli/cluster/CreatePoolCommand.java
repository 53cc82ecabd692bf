package io.hostplane.cli.cluster;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.client.Yaml;
import io.hostplane.client.cluster.CreatePoolRequest;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.Unstructured;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "nodepool",
        description = {
            "Creates a node pool, which is a group of a cluster's workers.",
            "The pool gets the platform of its cluster, and by default also its release."
        },
        footer = "  hostplane create nodepool workers --cluster demo --replicas 3")
final class CreatePoolCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "Name the new NodePool as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = "--cluster",
            paramLabel = "NAME",
            description = "Add the pool to this HostedCluster. Default: the only cluster of the namespace")
    private @Nullable String clusterName;

    @Option(
            names = "--replicas",
            paramLabel = "N",
            description = "The pool should have this many nodes. Default: ${DEFAULT-VALUE}")
    private int replicas = 1;

    @Option(
            names = "--release",
            paramLabel = "RELEASE",
            description = "The workers run this Kubernetes version or release image. Default: the cluster's release")
    private @Nullable String release;

    @Option(names = "--render", description = "Print the manifest instead of creating the NodePool.")
    private boolean render;

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    @Override
    public void run() {
        try (Management management = connection.open()) {
            Management.Name id = management.name(name);
            CreatePoolRequest request = new CreatePoolRequest(id, clusterName, replicas, release);
            if (render) {
                System.out.print(Yaml.of(request.render(management)));
                return;
            }
            Unstructured pool = request.run(management);
            System.out.println("Created NodePool %s of the cluster %s.".formatted(id, pool.text("/spec/clusterName")));
            if (pool.text("/spec/platform/type").equals("None")) {
                System.out.println("Boot each machine with the output of: hostplane user-data " + id);
            }
        }
    }
}
