package io.hostplane.common;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Shards;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Which part of the fleet this process serves.
 *
 * @param name The shard that this process belongs to. Its replicas share a Lease.
 */
@ConfigurationProperties(prefix = "hostplane.shard", ignoreUnknownFields = false)
public record Shard(@DefaultValue("default") String name) {
    public Shard {
        name = Shards.named(Optional.of(name));
        Checks.require(
                name.matches(Shards.NAME_SYNTAX),
                "hostplane.shard.name must be at most 20 letters, digits and dashes, with no dash at an end.");
    }

    public boolean holds(HasMetadata resource, String controller) {
        return name.equals(Shards.holder(resource, controller));
    }

    /** The name of this shard's Lease. */
    public String lease(ServiceIdentity identity) {
        return Shards.instance(identity.name(), name);
    }
}
