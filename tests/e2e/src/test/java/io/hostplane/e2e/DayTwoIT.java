package io.hostplane.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Minio;
import io.hostplane.testing.NumberedWrites;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The commands that operate a cluster, through every service. */
@SharedHostplane.Together
@Lengthy
class DayTwoIT {

    @Test
    void aClusterIsUpgradedRotatedRestoredAndHibernatedByCommand(LocalHostplane hostplane) {
        Minio minio = Minio.shared();
        hostplane.installPrograms(new KubernetesVersion(1, 33, 4)).succeeded();
        ClusterHandle cluster = hostplane
                .create(
                        "aging",
                        "{infraID: aging, issuerURL: '%s/%s/aging', release: {image: 'registry.k8s.io/kube-apiserver:v1.33.4'}}"
                                .formatted(minio.endpoint(), SharedHostplane.BUCKET))
                .awaitSettled();
        Function<String, Command> run = line -> hostplane.run("", line.split(" ", -1));
        Supplier<String> keySet = () -> minio.client()
                .getObjectAsBytes(
                        request -> request.bucket(SharedHostplane.BUCKET).key("aging/openid/v1/jwks"))
                .asUtf8String();

        try (NumberedWrites writes = new NumberedWrites(cluster::kubeconfig)) {
            assertThat(run.apply("upgrade aging --to 1.35.0").failed()).contains("1.34");
            run.apply("upgrade aging --to 1.34.3").succeeded();
            assertThat(cluster.get().status().version().history())
                    .map(update -> update.version() + " " + update.state())
                    .containsExactly("1.34.3 COMPLETED", "1.33.4 COMPLETED");
            run.apply("rotate encryption-key aging").succeeded();
            run.apply("rotate ca aging").succeeded();
            assertThat(keySet.get()).containsOnlyOnce("\"kid\"");
            run.apply("rotate signing-key aging").succeeded();
            assertThat(keySet.get().split("\"kid\"", -1)).hasSize(3);

            run.apply("hibernate aging").succeeded();
            assertThat(run.apply("status aging").output()).contains("Hibernated");
            run.apply("wake aging").succeeded();
            writes.assertNoneLost();

            List<String> before = writes.acknowledged();
            run.apply("backup aging").succeeded();
            assertThat(run.apply("backup aging --list").succeeded().lines())
                    .as("Others were taken before the upgrade, and after the rotations")
                    .filteredOn(line -> line.matches("\\d{8}-.*"))
                    .hasSizeGreaterThan(2);
            assertThat(run.apply("restore aging --from yesterday --yes").failed())
                    .contains("no such backup");
            assertThat(run.apply("recover-quorum aging --yes").failed()).contains("has a quorum");
            run.apply("restore aging --from latest --yes").succeeded();
            assertThat(writes.stored()).containsAll(before);
        }
        cluster.awaitSettled().awaitCondition(ConditionTypes.GUEST_CONFIGURED, "True");
        run.apply("hibernate aging").succeeded();
        cluster.deleteAndAwait();
        assertThat(minio.keys("backups", "clusters/aging/")).hasSizeGreaterThan(2);
    }
}
