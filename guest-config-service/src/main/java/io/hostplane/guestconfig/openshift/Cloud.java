package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.remote.ListWatch;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Plans the credentials and the storage settings that the guest's operators need on its platform. */
final class Cloud {
    /** The namespaces of the cloud's clients that the version operator has created so far. */
    private record ClientNamespaces() implements ListWatch<String> {
        @Override
        public Kind kind() {
            return Kind.NAMESPACE;
        }

        @Override
        public Optional<String> digest(ObjectNode namespace) {
            return Stream.of(GuestPlatform.Client.values())
                    .map(GuestPlatform.Client::namespace)
                    .filter(ObjectName.of(namespace).name()::equals)
                    .findFirst();
        }
    }

    private Cloud() {}

    /** A client whose namespace is missing is not installed, or not yet. */
    static void credentials(GuestInputs inputs, Plan plan, GuestPlatform.Client client) {
        boolean disabled = (client == GuestPlatform.Client.INGRESS && !inputs.hasCapability(GuestInputs.INGRESS))
                || (client == GuestPlatform.Client.REGISTRY && !inputs.hasCapability(GuestInputs.IMAGE_REGISTRY));
        List<ObjectNode> secrets =
                disabled ? List.of() : GuestPlatform.of(inputs).credentials(client);
        if (!secrets.isEmpty() && inputs.common().guest(new ClientNamespaces()).contains(client.namespace())) {
            secrets.forEach(plan::apply);
        }
    }

    static void storage(GuestInputs inputs, Plan plan) {
        GuestPlatform platform = GuestPlatform.of(inputs);
        if (platform.hostsStorage()) {
            plan.apply(managed("CSISnapshotController", "cluster"));
            plan.apply(managed("Storage", "cluster"));
            platform.csiDrivers().forEach(driver -> plan.apply(managed("ClusterCSIDriver", driver)));
        }
    }

    private static ObjectNode managed(String kind, String name) {
        ObjectNode operator = GuestObject.blank(new Kind("operator.openshift.io/v1", kind).named(name));
        operator.putObject("spec")
                .put("managementState", "Managed")
                .put("logLevel", "Normal")
                .put("operatorLogLevel", "Normal");
        return operator;
    }
}
