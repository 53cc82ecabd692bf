package io.hostplane.hostedcluster.flavour.openshift.pool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.platform.GivenPool;
import io.hostplane.ignitionconfig.DataUrls;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PoolBootLimitsTest {
    /** Within two percent, since zlib's versions compress differently. The Secret holds it in base64. */
    @Test
    void theCompressedConfigs() {
        assertThat(boot(730_000)).isNotNull();
        assertThatThrownBy(() -> boot(750_000)).hasMessageContaining("a Secret has room for 1000000");
    }

    private static BootConfig boot(int bytes) {
        byte[] noise = new byte[bytes];
        new Random(1).nextBytes(noise);
        String file = "{config: {ignition: {version: 3.2.0}, storage: {files: [{path: /a, contents: {source: '%s'}}]}}}"
                .formatted(DataUrls.of(noise));
        return PoolBootTest.boot(new GivenPool(), PoolBootTest.MACHINE.formatted(file));
    }
}
