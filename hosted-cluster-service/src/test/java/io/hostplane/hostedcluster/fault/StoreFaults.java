package io.hostplane.hostedcluster.fault;

import static io.hostplane.api.ConditionTypes.RECONCILIATION_SUCCEEDED;
import static io.hostplane.api.ConditionTypes.VALID_OIDC_CONFIGURATION;
import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.contract.Names;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.apply.Secrets;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Minio;
import io.hostplane.testing.Registry;
import io.hostplane.testing.fault.Fate;
import io.hostplane.testing.fault.FaultyProxy;
import io.hostplane.testing.fault.LoggedErrors;
import io.hostplane.testing.fault.Outage;
import io.hostplane.testing.fault.Part;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The bucket and the registry fail together, while one cluster needs a release, one an upload and one a deletion. */
@ExtendWith({LoggedErrors.class, Part.class})
class StoreFaults {
    private static final String BUCKET = "faults";

    /** Long enough for every pause between attempts to have grown to its limit. */
    private static final Duration LONG = Duration.ofSeconds(80);

    private static FaultyProxy bucket;
    private static FaultyProxy registry;
    private static int releases;

    @RegisterExtension
    static final Rig RIG = new Rig(StoreFaults::startProxies);

    private static List<String> startProxies() {
        Minio.shared().createPublicBucket(BUCKET);
        Registry real = Registry.shared();
        bucket = FaultyProxy.plain(Minio.shared().endpoint().getPort());
        registry = FaultyProxy.secure(
                Integer.parseInt(real.host().replaceFirst(".*:", "")),
                real.authority().certificatePem(),
                real.authority());
        Map<String, String> properties = new HashMap<>(Minio.shared().properties(BUCKET));
        properties.put("hostplane.oidc.endpoint", "http://" + bucket.host());
        properties.put("hostplane.oidc.public-url", "https://oidc.test");
        properties.put("hostplane.releases.registry-overrides", real.host() + "=" + registry.host());
        return properties.entrySet().stream().map(property -> "--" + property).toList();
    }

    @AfterAll
    static void stopProxies() {
        if (registry != null) {
            bucket.close();
            registry.close();
        }
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(new Fate.Broken(), Outage.LENGTH),
                Arguments.of(new Fate.Swallowed(), Outage.LENGTH),
                Arguments.of(Fate.status(429), Outage.LENGTH),
                Arguments.of(Fate.status(500), LONG));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void nothingElseIsHeldUpAndAllConverges(Fate fault, Duration length) {
        Specimen leaving = published();
        eventually(() -> leaving.assertHolds(VALID_OIDC_CONFIGURATION));
        Specimen openShift = Specimen.of(RIG.service(), Flavour.OPENSHIFT);
        openShift.putSecret(
                "proxy",
                Map.of(
                        Names.PULL_SECRET_KEY,
                        Registry.pullSecret(registry.host(), Registry.USERS.get(0), Registry.PASSWORD)));
        // The service has not read this one yet.
        String release = openShift.image(++releases);
        Set<FaultyProxy> struck = ConcurrentHashMap.newKeySet();
        Stream.of(bucket, registry)
                .forEach(proxy -> proxy.follow(request -> {
                    struck.add(proxy);
                    return fault;
                }));

        Specimen coming;
        try {
            Step.DELETE.take(leaving);
            openShift.create("{release: {image: '%s'}, pullSecret: {name: proxy}}".formatted(release));
            coming = published();
            eventually(() -> coming.assertHolds(RECONCILIATION_SUCCEEDED));
            throughout(length, () -> {
                coming.assertHolds(RECONCILIATION_SUCCEEDED);
                assertThat(leaving.cluster().get()).isNotNull();
            });
        } finally {
            Stream.of(bucket, registry).forEach(proxy -> proxy.follow(FaultyProxy.Rule.NO_FAULT));
        }

        assertThat(struck).hasSize(2);
        Duration recovery = Outage.awaitRecovery(() -> {
            openShift.assertHolds(RECONCILIATION_SUCCEEDED);
            coming.assertHolds(VALID_OIDC_CONFIGURATION);
            assertThat(documentsOf(coming)).hasSize(2);
            assertThat(leaving.cluster().get()).isNull();
            assertThat(documentsOf(leaving)).isEmpty();
        });
        System.out.printf("FIGURE %s: converged in %d s%n", fault, recovery.toSeconds());
    }

    private static Specimen published() {
        Specimen it = Specimen.of(RIG.service(), Flavour.KUBERNETES);
        it.create("{infraID: %s, issuerURL: 'https://oidc.test/%<s'}"
                .formatted(it.cluster().namespace()));
        eventually(() -> it.cluster().controlPlane().require());
        String key = Pem.write(Pki.withDefaults(Clock.systemUTC()).newKey().getPublic());
        it.client()
                .resource(Secrets.of(
                        it.cluster().controlPlaneNamespace(), "kas-service-account-keys", Map.of("verifying.pub", key)))
                .create();
        return it;
    }

    private static List<String> documentsOf(Specimen it) {
        return Minio.shared().keys(BUCKET, it.cluster().namespace() + "/");
    }
}
