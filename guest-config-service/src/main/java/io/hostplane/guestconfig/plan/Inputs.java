package io.hostplane.guestconfig.plan;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.status.Problem;
import io.hostplane.guestconfig.remote.ListWatch;
import java.util.List;
import java.util.Optional;

/** What a resource group may read. A change to anything that it has read triggers a reconciliation. */
public interface Inputs {
    ControlPlaneObjects controlPlaneObjects();

    /** The PEM of the CA that signs the API server's certificate. */
    String authority();

    /** Reads an object of the guest, and watches it. The result is empty too if its kind is not served. It must not be modified. */
    Optional<ObjectNode> guest(ObjectName name);

    <T> List<T> guest(ListWatch<T> listWatch);

    /** What an earlier {@link Plan.Publish} has stored. */
    <T extends HasMetadata> Optional<T> published(Class<T> kind, String name);

    boolean serves(Kind kind);

    /** Throws a {@link Problem} if the guest does not serve the kind. */
    boolean isNamespaced(Kind kind);

    /** Whether the guest has an object of this name that Hostplane has never managed. */
    boolean isUnmanaged(ObjectName name);

    /** A callback that triggers another reconciliation. */
    Runnable wakeup();

    default HostedControlPlane controlPlane() {
        return controlPlaneObjects().controlPlane();
    }

    /** Where workers reach the API server. */
    default Endpoint endpoint() {
        return Optional.ofNullable(controlPlane().status().controlPlaneEndpoint())
                .filter(endpoint -> !endpoint.host().isEmpty())
                .orElseThrow(() -> new Problem(
                        Reasons.WAITING_FOR_AVAILABLE,
                        "The HostedControlPlane has no status.controlPlaneEndpoint yet."));
    }
}
