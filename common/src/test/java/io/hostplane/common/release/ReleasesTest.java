package io.hostplane.common.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.testing.Registry;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What is read from images in a real registry. */
class ReleasesTest {
    private final Registry registry = Registry.shared();

    @Test
    void aReleaseNamesItsComponentsAndTheOperatorItsLabels() {
        String image = registry.pushRelease("4.20.0", Registry.TODAYS_LABELS);
        try (Asker asker = Asker.trusting(registry)) {
            ReleaseImage release = asker.release(new ImageRequest(image, registry.pullSecret(), List.of()));
            assertThat(release.version()).isEqualTo("4.20.0");
            assertThat(asker.labels(
                            new ImageRequest(release.components().get("hypershift"), registry.pullSecret(), List.of())))
                    .hasSize(14);
        }
    }
}
