package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.support.etcd.EtcdClient;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UnreadableSecretsTest {
    private final UnreadableSecrets secrets = new UnreadableSecrets(Set.of("key-1"));

    private void put(String name, String value) {
        secrets.put(new EtcdClient.Entry(name.getBytes(UTF_8), value.getBytes(UTF_8), false));
    }

    @Test
    void onlyTheLastVersionOfEachSecretNeedsAKeyOfTheCluster() {
        put("plain", "k8s");
        put("rewritten", "k8s:enc:aescbc:v1:key-0:data");
        put("rewritten", "k8s:enc:aescbc:v1:key-1:data");
        put("deleted", "k8s:enc:kms:v2:other:data");
        secrets.delete("deleted".getBytes(UTF_8));
        assertThatCode(secrets::requireNone).doesNotThrowAnyException();

        put("foreign", "k8s:enc:aescbc:v1:key-12:data");
        assertThatThrownBy(secrets::requireNone).hasMessageContaining("spec.secretEncryption");
    }
}
