package io.hostplane.cli.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.Output;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import java.util.List;
import java.util.Set;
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
    private Connection connection = new Connection();

    @Override
    public void run() {
        try (Management management = connection.open()) {
            Management.Name id = management.name(name);
            Unstructured cluster = cluster(management, id.namespace());
            String platform = cluster.text("/spec/platform/type");
            boolean byHand = Set.of("None", "Agent").contains(platform);
            ObjectNode pool = Creation.object(NodePool.class, id);
            ObjectNode spec =
                    pool.putObject("spec").put("clusterName", cluster.name()).put("replicas", replicas);
            spec.putObject("release")
                    .put(
                            "image",
                            release == null
                                    ? cluster.text("/spec/release/image")
                                    : CreateClusterCommand.image(release));
            spec.putObject("platform").put("type", platform);
            spec.putObject("management").put("upgradeType", byHand ? "InPlace" : "Replace");
            if (platform.equals("KubeVirt")) {
                spec.withObject("/platform/kubevirt");
            }
            if (render) {
                System.out.print(Output.yaml(pool));
                return;
            }
            if (Set.of("AWS", "Azure", "PowerVS").contains(platform)) {
                throw new LocalException(
                        "A pool on %s needs its machines described in spec.platform. Add that to the output of --render."
                                .formatted(platform));
            }
            Creation.send(management, NodePool.class, pool, false);
            System.out.println("Created NodePool %s of the cluster %s.".formatted(id, cluster.name()));
            if (platform.equals("None")) {
                System.out.println("Boot each machine with the output of: hostplane user-data " + id);
            }
        }
    }

    private Unstructured cluster(Management management, String namespace) {
        if (clusterName != null) {
            return management.cluster(management.name(namespace + "/" + clusterName));
        }
        List<Unstructured> all = management.all(ApiReader.HYPERSHIFT, namespace, "hostedclusters");
        if (all.size() != 1) {
            throw new LocalException(
                    "The namespace %s has %d clusters. Name one with --cluster.".formatted(namespace, all.size()));
        }
        return all.get(0);
    }
}
