package io.hostplane.guestconfig.cleanup;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.guestconfig.apply.ConnectedGuest;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Deletes PersistentVolumeClaims and the pods that use them, so that the provisioners remove the volumes. */
@Component
@Order(4)
final class Volumes implements CleanupTask {
    private static final Kind VOLUME = new Kind("v1", "PersistentVolume");
    private static final Kind CLAIM = new Kind("v1", "PersistentVolumeClaim");

    @Override
    public String name() {
        return "persistent-volumes";
    }

    @Override
    public void advance(ConnectedGuest guest, RemainingResources remaining) {
        RemoteApi api = guest.api();
        Set<String> namespaces = new TreeSet<>();
        api.scan(CLAIM, null, claim -> {
            remaining.add(claim, api::delete);
            namespaces.add(claim.at("/metadata/namespace").asText());
        });
        namespaces.forEach(namespace -> api.scan(Kind.POD, namespace, pod -> {
            if (pod.at("/spec/volumes")
                    .valueStream()
                    .anyMatch(volume -> volume.has("persistentVolumeClaim") || volume.has("ephemeral"))) {
                remaining.add(pod, api::deleteAtOnce);
            }
        }));
        api.scan(VOLUME, null, volume -> {
            if (willGo(volume)) {
                remaining.add(volume);
            }
        });
    }

    /** A volume that is retained, or was never claimed, is never removed. So the clean-up does not wait for it. */
    private static boolean willGo(JsonNode volume) {
        return volume.at("/spec/persistentVolumeReclaimPolicy").asText().equals("Delete")
                && volume.at("/spec/claimRef").has("uid");
    }
}
