package io.hostplane.hostedcluster.platform.kubevirt;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.platform.spi.MachineKinds;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A JSON patch can give a virtual machine a priority class and tolerations. The control planes' allow-lists apply to them too. */
public final class VirtualMachinePrivileges {
    private static final String MACHINE = "/template/spec/virtualMachineTemplate/spec/template/spec";

    private VirtualMachinePrivileges() {}

    /** Throws a {@link Problem} for what is neither allowed nor in one of the pool's stored templates. */
    public static void require(
            HostedCluster cluster,
            List<? extends HasMetadata> wanted,
            List<? extends HasMetadata> stored,
            TenantProperties allowed) {
        if (VirtualMachine.externalInfra(cluster).isPresent()) {
            return;
        }
        added(wanted, stored, machine -> Stream.of(machine.path("priorityClassName")))
                .map(JsonNode::asText)
                .filter(name -> !name.isEmpty() && (name.startsWith("system-") || !allowed.allowsPriorityClass(name)))
                .findFirst()
                .ifPresent(name -> {
                    throw refusal("the PriorityClass " + name, "allowed-priority-classes");
                });
        added(wanted, stored, machine -> machine.path("tolerations").valueStream())
                .map(toleration -> toleration.path("key").asText(""))
                .filter(key -> !allowed.allowsToleration(key))
                .findFirst()
                .ifPresent(key -> {
                    throw refusal(
                            "a toleration of " + (key.isEmpty() ? "every taint" : "the taint " + key),
                            "allowed-tolerations");
                });
    }

    private static Stream<JsonNode> added(
            List<? extends HasMetadata> wanted,
            List<? extends HasMetadata> stored,
            Function<JsonNode, Stream<JsonNode>> read) {
        List<JsonNode> kept = machines(stored).flatMap(read).toList();
        return machines(wanted).flatMap(read).filter(value -> !value.isNull() && !kept.contains(value));
    }

    private static Stream<JsonNode> machines(List<? extends HasMetadata> objects) {
        return objects.stream()
                .filter(MachineKinds.KubevirtMachineTemplate.class::isInstance)
                .map(template ->
                        ((MachineKinds.KubevirtMachineTemplate) template).spec().at(MACHINE));
    }

    private static Problem refusal(String what, String property) {
        return Problem.invalid(
                "The annotation kubevirt-vm-jsonpatch gives the machines %s, which this management cluster does not allow. Remove it, or have an administrator extend %s%s."
                        .formatted(what, TenantProperties.PREFIX, property));
    }
}
