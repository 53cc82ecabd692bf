package io.hostplane.controlplane.operation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.value.KubernetesVersion;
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
                new Ledger.Releases(first, second, second, second, second, true),
                KubernetesVersion.parse(wanted).orElseThrow());

        assertThat(objection.isPresent()).isEqualTo(advice != null);
        objection.ifPresent(text -> assertThat(text).contains("runs v" + served).endsWith(advice));
    }

    @Test
    void etcdStaysOnceItHasRunALaterMinorVersion() {
        String old = "kube-apiserver:v1.33.4";
        String next = "kube-apiserver:v1.34.3";

        assertThat(Upgrade.etcdFor(old, new Ledger.Releases(old, old, old, next, old, true)))
                .isEqualTo(old);
        assertThat(Upgrade.etcdFor(old, new Ledger.Releases(old, next, old, next, next, true)))
                .isEqualTo(next);
    }
}
