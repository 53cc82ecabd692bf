package io.hostplane.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetadataKeysTest {
    @Test
    void theDeclaredSettingsAreThoseThatTheServicesRead() {
        Stream<String> read = Stream.of(
                        Stream.of(Metadata.PROTECT, Operation.SKIP_LAST_BACKUP),
                        Operation.annotations(),
                        GuestOptions.MIRRORED.stream(),
                        ControlPlaneOptions.NAMES.stream())
                .flatMap(names -> names)
                .filter(name -> name.startsWith(KnownAnnotations.PREFIX));

        assertThat(KnownAnnotations.SETTINGS).containsExactlyInAnyOrderElementsOf(read.toList());
    }

    @Test
    void noKeyIsDeclaredTwice() {
        assertThat(MetadataKeys.ALL).extracting(MetadataKeys.Key::name).doesNotHaveDuplicates();
    }
}
