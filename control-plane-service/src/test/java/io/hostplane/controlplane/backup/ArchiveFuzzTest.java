package io.hostplane.controlplane.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.Image;
import io.hostplane.text.GzipStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** The inside of the encryption: as the gzip, and as what that holds. */
class ArchiveFuzzTest {
    static Stream<byte[]> seeds() throws IOException {
        byte[] packed = Forgeries.opened(Forgeries.archive(
                Forgeries.MANIFEST, List.of(new EtcdClient.Entry("pods/a".getBytes(UTF_8), new byte[3], true))));
        byte[] plain = new GzipStream(new ByteArrayInputStream(packed)).readAllBytes();
        return Stream.concat(
                Stream.of(packed, plain),
                Stream.of("", "null", "{}", "{\"identity\": ")
                        .map(manifest -> ByteBuffer.allocate(5 + manifest.length())
                                .putInt(manifest.length())
                                .put(manifest.getBytes(UTF_8))
                                .array()));
    }

    @MethodSource("seeds")
    @FuzzTest
    void aManifestThatIsTakenIsWholeAndCanBeWrittenAgain(byte[] input) throws IOException {
        for (byte[] content : List.of(input, Image.gzip(input))) {
            BackupManifest manifest;
            try {
                manifest = Forgeries.read(Forgeries.sealed(content), Contents.IGNORED);
            } catch (InvalidBackupException refused) {
                continue;
            }
            assertThat(manifest).hasNoNullFieldsOrProperties();
            assertThat(manifest.serviceNetwork()).doesNotContainNull();
            assertThat(manifest.secrets().values())
                    .allSatisfy(entries -> assertThat(entries).doesNotContainValue(null));
            assertThat(Forgeries.read(Forgeries.archive(manifest, List.of()), Contents.IGNORED))
                    .isEqualTo(manifest);
        }
    }
}
