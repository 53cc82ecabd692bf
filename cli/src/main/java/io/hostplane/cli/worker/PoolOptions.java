package io.hostplane.cli.worker;

import io.hostplane.cli.options.ConnectionOptions;
import io.hostplane.client.connection.Management;
import io.hostplane.client.worker.PoolBootData;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The options that say which pool is meant. */
final class PoolOptions {
    @Parameters(paramLabel = "POOL", description = "Name the NodePool as NAME or NAMESPACE/NAME.")
    private String pool = "";

    @Mixin
    private ConnectionOptions connection = new ConnectionOptions();

    /** Connects to the management cluster, and passes the pool to {@code work}. */
    void withPool(Consumer<PoolBootData> work) {
        try (Management management = connection.open()) {
            Management.Name name = management.name(pool);
            work.accept(PoolBootData.find(management, name));
        }
    }
}
