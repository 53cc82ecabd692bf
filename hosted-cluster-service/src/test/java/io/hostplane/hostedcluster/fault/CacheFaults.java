package io.hostplane.hostedcluster.fault;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.Flavour;
import io.hostplane.testing.fault.LoggedErrors;
import io.hostplane.testing.fault.Part;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith({LoggedErrors.class, Part.class})
class CacheFaults {
    @RegisterExtension
    static final Rig RIG = new Rig();

    @ParameterizedTest
    @CsvSource(textBlock = """
            KUBERNETES, '',                   THE_FIRST_WRITE, LATE
            KUBERNETES, /hostedclusters,      THE_FIRST_WRITE, LATE
            KUBERNETES, /hostedcontrolplanes, THE_START,       LATE
            KUBERNETES, /secrets,             THE_START,       LATE
            KUBERNETES, '',                   THE_START,       DROPPED
            KUBERNETES, /hostedclusters,      THE_FIRST_WRITE, DROPPED
            KUBERNETES, /hostedcontrolplanes, THE_START,       DROPPED
            KUBERNETES, labelSelector,        THE_START,       DROPPED
            OPENSHIFT,  '',                   THE_FIRST_WRITE, LATE
            OPENSHIFT,  labelSelector,        THE_START,       LATE
            OPENSHIFT,  '',                   THE_FIRST_WRITE, DROPPED
            OPENSHIFT,  labelSelector,        THE_START,       DROPPED
            """)
    void lateOrDroppedEventsChangeNoEndState(
            Flavour flavour, String watches, StaleCache.From from, StaleCache.Events events) {
        StaleCache stale = new StaleCache(RIG, watches, from, events);

        Twins.of(RIG, flavour).live(step -> stale);

        assertThat(stale.count()).isPositive();
    }
}
