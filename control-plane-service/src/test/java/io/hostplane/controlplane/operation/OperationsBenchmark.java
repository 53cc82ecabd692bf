package io.hostplane.controlplane.operation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.pki.Sha256;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Figures;
import io.hostplane.testing.MeasuredProcess;
import io.hostplane.testing.Minio;
import io.hostplane.testing.Waiting;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Backs up and restores 1 GiB that does not compress, with the service's heap at 128 MiB, and wakes the cluster. */
class OperationsBenchmark {
    private static final int VALUE = 16 << 10;
    private static final int BATCH = 64;

    private static void run(ForkedService service, Plane plane, Operation operation, String request) {
        String answer = plane.ask(operation, request);
        Waiting.patiently(
                service::requireRunning,
                () -> Condition.find(plane.resource().get().status().conditions(), operation.condition())
                        .filter(condition ->
                                condition.holds() && condition.message().startsWith(answer))
                        .isPresent());
    }

    @Test
    void aGibibyte() throws Exception {
        Figures.ofRuns("Backups and waking", OperationsBenchmark::measure);
    }

    private static void measure(Figures figures) throws IOException {
        Minio.shared();
        try (ApiServer server = ApiServer.start();
                ForkedService service = new ForkedService(server, Map.of())) {
            Plane plane = new Plane(server.client(), server.newNamespace())
                    .create("large", "{}", Map.of())
                    .awaitRest();
            plane.annotate(Operation.HIBERNATE, "true");
            plane.await(ConditionTypes.HIBERNATED, Reasons.AS_EXPECTED, "Nothing runs");
            figures.time("Waking, until Available, s", () -> {
                plane.annotate(Operation.HIBERNATE, null);
                plane.await(ConditionTypes.AVAILABLE, Reasons.AS_EXPECTED, "answers");
            });
            plane.awaitRest();
            MessageDigest written = Sha256.digest();
            Random random = new Random(1);
            EtcdClient etcd = plane.etcd(service);
            for (int first = 0; first < (1 << 30) / VALUE; first += BATCH) {
                etcd.put(
                        IntStream.range(first, first + BATCH)
                                .mapToObj(number -> {
                                    byte[] value = new byte[VALUE];
                                    random.nextBytes(value);
                                    written.update(value);
                                    return new EtcdClient.Entry(
                                            "/registry/filler/%08d"
                                                    .formatted(number)
                                                    .getBytes(UTF_8),
                                            value,
                                            false);
                                })
                                .toList(),
                        "0");
            }
            figures.record("etcd's database, MiB", (double) (etcd.status().bytes() >> 20));

            figures.time("Backup, with its verification, s", () -> run(service, plane, Operation.BACKUP, "large"));
            figures.time(
                    "Restore, with its verification, s",
                    () -> run(service, plane, Operation.RESTORE, Operation.LATEST));

            figures.record(
                    "The service, resident at most, MiB", (double) MeasuredProcess.mebibytes(service.pid(), "VmHWM"));
            MessageDigest restored = Sha256.digest();
            etcd.scan("/registry/filler/", 0, entry -> restored.update(entry.value()));
            assertThat(restored.digest()).isEqualTo(written.digest());
        }
    }
}
