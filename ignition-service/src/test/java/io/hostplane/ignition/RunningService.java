package io.hostplane.ignition;

import io.fabric8.openshift.api.model.Route;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Mirror;
import io.hostplane.testing.ServiceUnderTest;
import io.hostplane.testing.Workspace;
import java.nio.file.Path;
import java.util.List;

/** This service alone. The tests write what the other services would. */
public final class RunningService extends ServiceUnderTest {
    public static final String USER_AGENT = "hostplane-ignition-service";

    /** The namespace of its Lease and its keys. */
    public static final String NAMESPACE = "default";

    public static final class Shared extends SharedResolver<RunningService> {
        public Shared() {
            super(
                    RunningService.class,
                    server -> new RunningService(server, "--hostplane.kubernetes.discovery-interval=1s"));
        }
    }

    private final Path portOwner;
    private final int port;

    /** A second one on the same server is a standby. */
    public RunningService(ApiServer server, String... properties) {
        this(server, Workspace.temporaryDirectory(), properties);
    }

    private RunningService(ApiServer server, Path portOwner, String[] properties) {
        this(server, portOwner, Workspace.ports().claimAny(portOwner), properties);
    }

    private RunningService(ApiServer server, Path portOwner, int port, String[] properties) {
        super(
                server.install(Route.class, "openshift"),
                "ignition-service",
                IgnitionApplication.class,
                all(
                        List.of("--hostplane.ignition.port=" + port, "--hostplane.ignition.address=127.0.0.1:" + port),
                        Mirror.shared().properties(),
                        registry(),
                        List.of(properties)));
        this.portOwner = portOwner;
        this.port = port;
    }

    public int port() {
        return port;
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    /** A Kubernetes cluster that has been told its endpoint. */
    public Cluster newCluster() {
        return new Cluster(this, server().newNamespace()).create();
    }

    public void restart(String address) {
        whileStopped(() -> {}, "--hostplane.ignition.address=" + address);
    }

    @Override
    public void close() {
        super.close();
        PrivateFiles.delete(portOwner);
    }
}
