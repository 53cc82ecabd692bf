package io.hostplane.hostedcluster.fault;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.Flavour;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.testing.fault.LoggedErrors;
import io.hostplane.testing.fault.Part;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith({LoggedErrors.class, Part.class})
class SpecFaults {
    @RegisterExtension
    static final Rig RIG = new Rig();

    @BeforeAll
    static void installClusterApi() {
        RIG.service()
                .whileStopped(() -> RIG.server()
                        .install("cluster-api", List.of(V1Beta1.Cluster.class, ExternalResource.AwsCluster.class)));
        eventually(() -> assertThat(RIG.service().actuator().isReady()).isTrue());
    }

    static Stream<Arguments> changes() {
        return Stream.of(Flavour.values())
                .flatMap(flavour -> SpecChange.ALL.stream()
                        .filter(change -> flavour == Flavour.KUBERNETES || !change.equals(SpecChange.ENCRYPTION_KEY))
                        .map(change -> Arguments.of(flavour, change)));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void aChangedFieldGivesWhatAFreshClusterHas(Flavour flavour, SpecChange change) {
        change.check(RIG, flavour);
    }
}
