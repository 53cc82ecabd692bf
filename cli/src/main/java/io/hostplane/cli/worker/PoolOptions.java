package io.hostplane.cli.worker;

import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The options that say which pool is meant. */
final class PoolOptions {
    @Parameters(paramLabel = "POOL", description = "The NodePool, as NAME or NAMESPACE/NAME.")
    private String pool = "";

    @Mixin
    private Connection connection = new Connection();

    /** Does something with the pool, while connected to its management cluster. */
    void withPool(Consumer<Pool> work) {
        try (Management management = connection.open()) {
            Management.Name name = management.name(pool);
            work.accept(Pool.find(management.client(), name.namespace(), name.name()));
        }
    }
}
