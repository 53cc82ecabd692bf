package io.hostplane.guestconfig.cleanup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import java.util.List;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Tells OpenShift's registry operator to remove the registry, which removes its bucket too. */
@Component
@Order(1)
final class RegistryStorage implements CleanupTask {
    private static final ObjectName CONFIG =
            new Kind("imageregistry.operator.openshift.io/v1", "Config").named("cluster");
    private static final String REMOVED = "Removed";

    @Override
    public String name() {
        return "image-registry";
    }

    @Override
    public void advance(ConnectedGuest guest, RemainingResources remaining) {
        guest.api()
                .get(CONFIG)
                .filter(config -> !List.of("", REMOVED)
                        .contains(config.at("/status/storage/managementState").asText()))
                .ifPresent(config -> {
                    remaining.add("the storage of " + CONFIG);
                    if (!config.at("/spec/managementState").asText().equals(REMOVED)) {
                        ObjectNode changes = Json.object();
                        changes.putObject("spec").put("managementState", REMOVED);
                        guest.api().patch(config, changes);
                    }
                });
    }
}
