package io.hostplane.hostedcluster.flavour.openshift.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problems;
import io.hostplane.common.tenant.AllowedRepositories;
import io.hostplane.testing.Examples;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TenantImagesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            imageContentSources: [{source: a, mirrors: ['r.test:5000']}] | capi-manager-image           | r.test:5000/capi:1            |
            release: {image: other.test/release:1}                       | channel                      | x                             | spec.release.image
            controlPlaneRelease: {image: other.test/release:1}           | channel                      | x                             | spec.controlPlaneRelease.image
            imageContentSources: [{source: a, mirrors: [other.test/a]}]  | channel                      | x                             | spec.imageContentSources
            fips: false                                                  | control-plane-operator-image | other.test/mine:1             | control-plane-operator-image
            fips: false                                                  | image-overrides              | a=r.test:5000/a,b=other.test/b | image-overrides
            """)
    void namesWhereAnImageThatIsNotAllowedCameFrom(String field, String annotation, String value, String origin) {
        HostedCluster cluster = Examples.cluster(
                "ns",
                "c",
                field.startsWith("release")
                        ? field
                        : "{release: {image: 'r.test:5000/release:1'}, %s}".formatted(field));
        cluster.getMetadata().setAnnotations(Map.of(Metadata.GROUP + "/" + annotation, value));
        Problems problems = new Problems();

        assertThat(problems.run(
                        () -> TenantImages.requireAllowed(cluster, new AllowedRepositories(List.of("r.test:5000")))))
                .isEqualTo(origin == null);
        problems.combined().ifPresent(problem -> assertThat(problem.message()).contains(origin, "other.test"));
    }
}
