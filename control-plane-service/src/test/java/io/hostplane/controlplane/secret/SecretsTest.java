package io.hostplane.controlplane.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Pki;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SecretsTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final Pki PKI = Pki.withDefaults(Clock.fixed(NOW, ZoneOffset.UTC));
    private static final Settings SETTINGS = Fixtures.settings(Fixtures.controlPlane("{}"));

    private static final Leaf SERVING =
            Components.named(Component.API_SERVER).certificates().get(0);

    private final Map<String, Secret> generated = KeyMaterial.SECRETS.stream()
            .collect(Collectors.toMap(name -> name, name -> KeyMaterial.generate(name, SETTINGS, PKI)));
    private final KeyMaterial keys = KeyMaterial.read(generated);

    private Secret leaf(Leaf leaf, Secret existing, String host, Instant now) {
        Addresses addresses = new Addresses(
                new Endpoint(host, 30000),
                new Endpoint("127.0.0.1", 30000),
                List.of("127.0.0.1"),
                List.of(),
                Optional.of(new Endpoint(host, 30001)));
        return LeafSecret.of(leaf, Optional.ofNullable(existing), SETTINGS, addresses, keys, now, PKI::issue)
                .secret();
    }

    @Test
    void aFirstStartThatWasCutShortIsCompletedButALaterLossIsNot() {
        Set<String> existing = Set.of("etcd-signer", "sa-signing-key");

        assertThat(KeyMaterial.missing("ns", existing, false))
                .containsExactly("root-ca", "aggregator-client-signer", "konnectivity-signer");
        assertThatThrownBy(() -> KeyMaterial.missing("ns", existing, true))
                .hasMessageContaining("Secret ns/root-ca is missing")
                .hasMessageContaining("never made anew");
    }

    @Test
    void aDamagedCaIsNamed() {
        generated.get("root-ca").getData().remove("ca.key");

        assertThatThrownBy(() -> KeyMaterial.read(generated))
                .hasMessageContaining("Secret clusters-c/root-ca holds no PEM private key");
    }

    @Test
    void aCaThatWasSwappedForAnotherIsNamed() {
        Optional<ConfigMap> record = Optional.of(KeyRecord.next("ns", keys, Optional.empty(), "", Optional.empty()));
        assertThat(KeyRecord.next("ns", keys, Optional.empty(), "", record)).isEqualTo(record.get());

        generated.put("root-ca", KeyMaterial.generate("root-ca", SETTINGS, PKI));

        assertThatThrownBy(() -> KeyRecord.next("ns", KeyMaterial.read(generated), Optional.empty(), "", record))
                .hasMessageContaining("Secret ns/root-ca holds another key than before");
    }

    @Test
    void aDeletedEncryptionConfigIsMadeAgainOnlyIfThatDropsNoKey() {
        Optional<Secret> first = Optional.of(config(new byte[16], null, "", "", false));
        Optional<Secret> both = Optional.of(config(new byte[32], first.get(), "", "", false));
        Optional<Secret> secondAlone = Optional.of(config(new byte[32], null, "", "", false));
        Optional<ConfigMap> record = Optional.of(KeyRecord.next("ns", keys, first, "", Optional.empty()));

        assertThat(KeyRecord.next("ns", keys, first, "", record)).isEqualTo(record.get());
        assertThat(KeyRecord.next("ns", keys, both, "", record).getData().get("encryption-keys"))
                .contains("key-2a76bda1b6807f08", ",");
        assertThatThrownBy(() -> KeyRecord.next("ns", keys, secondAlone, "", record))
                .hasMessageContaining("kas-secret-encryption-config has lost an earlier encryption key");
    }

    @Test
    void aRecordOfALaterFormatIsLeftAlone() {
        Optional<ConfigMap> later = Optional.of(VersionedConfigMap.of("ns", KeyRecord.NAME, 2, Map.of()));

        assertThatThrownBy(() -> KeyRecord.next("ns", keys, Optional.empty(), "", later))
                .hasMessageContaining("has format 2");
    }

    @Test
    void tokensForOutsideVerifiersAreSignedWithRsa() {
        Settings external = Fixtures.settings(Fixtures.controlPlane("issuerURL: https://issuer.example"));

        assertThat(keys.signingKey().getPublic().getAlgorithm()).isEqualTo("EC");
        assertThat(Secrets.text(KeyMaterial.generate("sa-signing-key", external, PKI), "service-account.key")
                        .orElseThrow())
                .contains("RSA PRIVATE KEY");
    }

    @ParameterizedTest
    @MethodSource("io.hostplane.controlplane.component.Components#certificates()")
    void aLeafStaysByteForByteUntilItIsOld(Leaf leaf) {
        Secret first = leaf(leaf, null, "api.example", NOW);

        assertThat(leaf(leaf, first, "api.example", NOW.plus(Duration.ofDays(200))))
                .isEqualTo(first);
        assertThat(leaf(leaf, first, "api.example", NOW.plus(Duration.ofDays(300))))
                .isNotEqualTo(first);
    }

    @Test
    void aNewAddressChangesTheServingCertificateAndTheKubeconfigButNotTheAdminsKey() {
        Secret serving = leaf(SERVING, null, "api.example", NOW);
        Secret admin = leaf(Leaf.ADMIN, null, "api.example", NOW);

        Secret moved = leaf(Leaf.ADMIN, admin, "fd00::1", NOW);

        assertThat(leaf(SERVING, serving, "fd00::1", NOW)).isNotEqualTo(serving);
        assertThat(moved.getData().get("tls.key")).isEqualTo(admin.getData().get("tls.key"));
        assertThat(Secrets.text(moved, "kubeconfig").orElseThrow()).contains("https://[fd00::1]:30000");
    }

    @Test
    void anEncryptionKeyReadsBeforeItWritesAndItsPredecessorGoesLast() throws IOException {
        // Pinned: etcd stores this name with every encrypted value.
        String old = "key-2a76bda1b6807f08";
        String next = EncryptionConfig.nameOf(new byte[32]);
        Secret switchedOn = config(new byte[16], null, "", "", true);
        Secret first = config(new byte[16], switchedOn, "", old, false);
        Secret added = config(new byte[32], first, old, "", false);
        Secret promoted = config(new byte[32], added, "", next, false);

        assertThat(order(switchedOn)).containsExactly("identity", old);
        assertThat(order(config(new byte[16], switchedOn, "", "", false))).containsExactly("identity", old);
        assertThat(order(first)).containsExactly(old, "identity");
        assertThat(order(added)).containsExactly(old, next, "identity");
        assertThat(order(promoted)).containsExactly(next, old, "identity");
        assertThat(order(config(new byte[32], promoted, next, "", false))).containsExactly(next, "identity");
    }

    private static Secret config(
            byte[] active, Secret existing, String encryptedWith, String writing, boolean wasPlain) {
        RolloutTarget target = new RolloutTarget(
                "",
                EtcdChoice.of(""),
                RolloutTarget.Running.ALL,
                0,
                OptionalLong.empty(),
                RolloutTarget.Trust.ONE_CA,
                encryptedWith,
                writing);
        return EncryptionConfig.secret("ns", List.of(active), Optional.ofNullable(existing), target, wasPlain);
    }

    private static List<String> order(Secret config) throws IOException {
        return new ObjectMapper()
                .readTree(Secrets.text(config, "config.json").orElseThrow())
                .at("/resources/0/providers")
                .valueStream()
                .flatMap(provider ->
                        provider.has("identity") ? Stream.of("identity") : provider.findValuesAsText("name").stream())
                .toList();
    }
}
