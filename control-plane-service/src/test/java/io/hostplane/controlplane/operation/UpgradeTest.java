package io.hostplane.controlplane.operation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.EtcdVersion;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.controlplane.spec.EtcdChoice;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UpgradeTest {
    @ParameterizedTest
    @CsvSource({
        "1.30.1, 1.30.1, 1.30.0,",
        "1.30.1, 1.30.1, 1.31.9,",
        "1.30.1, 1.30.1, 1.32.4, 1.30 or 1.31.",
        "1.30.1, 1.30.1, 1.29.0, 1.30 or 1.31.",
        "1.30.1, 1.30.1, 2.30.1, 1.30 or 1.31.",
        "1.30.1, 1.31.0, 1.31.2,",
        "1.30.1, 1.31.0, 1.30.1, of 1.31.",
        "1.30.1, 1.31.0, 1.32.0, of 1.31."
    })
    void movesByAtMostOneMinorVersionAndNeverBackFromOneThatHasServed(
            String completed, String served, String wanted, String advice) {
        String first = "kube-apiserver:v" + completed;
        String second = "kube-apiserver:v" + served;

        Optional<String> objection = Upgrade.objection(
                new OperationState.Releases(first, second, second, second, second, true),
                KubernetesVersion.parse(wanted).orElseThrow());

        assertThat(objection.isPresent()).isEqualTo(advice != null);
        objection.ifPresent(text -> assertThat(text).contains("runs v" + served).endsWith(advice));
    }

    @Test
    void etcdLeavesAMinorVersionOnlyOnceEveryMemberHasTheRequiredPatchAndNeverComesBack() {
        OperationState ledger = new OperationState();
        ledger.releases = OperationState.Releases.of("old");
        ledger.raiseEtcdVersion(new EtcdVersion(5, 24));

        ledger = pass(ledger, EtcdVersion.V3_6, false, EtcdVersion.V3_5, false);
        ledger = pass(ledger, EtcdVersion.V3_6, false, EtcdVersion.V3_5, false);
        ledger = pass(ledger, EtcdVersion.V3_6, true, EtcdVersion.V3_6, false);
        // The user turns back while the members are starting.
        ledger = pass(ledger, EtcdVersion.V3_5, false, EtcdVersion.V3_6, false);
        pass(ledger, EtcdVersion.V3_5, true, EtcdVersion.V3_6, true);
    }

    /** Returns what a service would read after a crash. */
    private static OperationState pass(
            OperationState ledger, EtcdVersion target, boolean settled, EtcdVersion expected, boolean arrived) {
        EtcdChoice present = ledger.stage("new", false).etcd();
        Optional<EtcdVersion> next =
                present.version().orElseThrow().pathTo(target).map(path -> path.get(0));

        assertThat(Upgrade.moveEtcd(ledger, present, new EtcdChoice("new", next), settled))
                .isEqualTo(arrived);

        OperationState stored = OperationState.read(ledger.toConfigMap("ns"));
        assertThat(stored.stage("new", false).etcd()).isEqualTo(new EtcdChoice("new", Optional.of(expected)));
        return stored;
    }
}
