package io.hostplane.hostedcluster.platform.agent;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;

import io.hostplane.api.v1beta1.machine.MachinePlatform;
import io.hostplane.api.v1beta1.reference.LabelSelector;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.spi.MachineKinds;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.platform.spi.Templates;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Hosts that have booted a discovery image. The provider picks among them by label. */
public final class AgentPool extends PoolPlatform {
    public AgentPool(PoolInput input) {
        super(input, "Agent", List.of("amd64", "arm64", "ppc64le"));
    }

    @Override
    public List<ExternalResource> objects() {
        GoStruct machine = struct();
        Optional.ofNullable(input.spec().platform().agent())
                .map(MachinePlatform.Agents::agentLabelSelector)
                .ifPresent(selector -> machine.with("agentLabelSelector", selector(selector)));
        return List.of(Templates.of(new MachineKinds.AgentMachineTemplate(), input, struct("spec", machine)));
    }

    private static GoStruct selector(LabelSelector selector) {
        return struct().unlessEmpty("matchLabels", selector.matchLabels())
                .unlessEmpty(
                        "matchExpressions",
                        Stream.ofNullable(selector.matchExpressions())
                                .flatMap(List::stream)
                                .map(demand -> struct("key", demand.key())
                                        .with("operator", demand.operator())
                                        .unlessEmpty("values", demand.values()))
                                .toList());
    }
}
