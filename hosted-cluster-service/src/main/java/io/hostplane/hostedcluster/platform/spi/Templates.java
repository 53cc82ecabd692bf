package io.hostplane.hostedcluster.platform.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.hostedcluster.hypershift.go.GoHash;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;

/** Names a machine template as HyperShift does, so that a pool that we take over keeps its machines. */
public final class Templates {
    private static final int MAX_NAME = 253;

    private Templates() {}

    /** Fills in a template, whose {@code spec.template} is the resource. */
    public static ExternalResource of(ExternalResource blank, PoolInput input, GoStruct resource) {
        return of(blank, input, resource, resource);
    }

    /** Like the other overload, but only {@code named} counts for the name, so other changes replace no machine. */
    public static ExternalResource of(ExternalResource blank, PoolInput input, GoStruct resource, GoStruct named) {
        String hash = GoHash.ofBytes(
                GoStruct.text(GoStruct.struct("template", named).tree()).getBytes(UTF_8));
        ObjectNode template = resource.tree();
        // Go prints empty metadata, which only the hash needs.
        template.remove("metadata");
        blank.start(input.metadata(GoHash.name(input.name(), hash, MAX_NAME)).build())
                .set("template", template);
        return blank;
    }
}
