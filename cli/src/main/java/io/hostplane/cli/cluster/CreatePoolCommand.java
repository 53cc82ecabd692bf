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

/** {@code hostplane create nodepool}. */
@Command(name = "nodepool", description = "Makes a pool of workers, with its cluster's release and platform.")
final class CreatePoolCommand implements Runnable {
    @Parameters(paramLabel = "NAME", description = "The pool, as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(names = "--cluster", paramLabel = "NAME", description = "Default: the namespace's only one")
    private @Nullable String clusterName;

    @Option(
            names = "--replicas",
            paramLabel = "N",
            description = "How many nodes it is to have. Default: ${DEFAULT-VALUE}")
    private int replicas = 1;

    @Option(
            names = "--release",
            paramLabel = "RELEASE",
            description = "A Kubernetes version, or an image. Default: the cluster's")
    private @Nullable String release;

    @Option(names = "--render", description = "Print the manifest, and create nothing.")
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
