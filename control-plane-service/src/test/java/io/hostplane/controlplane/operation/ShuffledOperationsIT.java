package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.local.Poll;
import io.hostplane.local.process.ProcessId;
import io.hostplane.pki.Pem;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.NumberedWrites;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A client writes while operations and mishaps come in a random order. {@code -Dhostplane.seed} chooses the order, and
 * {@code -Dhostplane.rounds} how often each comes.
 */
class ShuffledOperationsIT {
    private static final long SEED = Long.getLong("hostplane.seed", 1);
    private static final int ROUNDS = Integer.getInteger("hostplane.rounds", 1);

    private enum Action {
        BACK_UP,
        RESTORE,
        ROTATE_CA,
        ROTATE_SIGNING_KEY,
        ROTATE_ENCRYPTION_KEY,
        REVOKE_KUBECONFIG,
        HIBERNATE,
        DELETE_A_KEY,
        DELETE_A_SECRET,
        APPLY_AN_OLD_MANIFEST,
        KILL_THE_SERVICE,
        KILL_A_COMPONENT
    }

    private final Random random = new Random(SEED);
    /** The requests of each manifest that has been applied. */
    private final List<Map<String, String>> manifests = new ArrayList<>();
    /** What was acknowledged before each backup was asked for. */
    private final Map<String, List<String>> backups = new TreeMap<>();
    /** The writes that a newly asked restore may have taken back. */
    private final Set<String> excused = new HashSet<>();
    /** The keys of the root CA, in the order in which the cluster has had them. */
    private final List<String> roots = new ArrayList<>();

    private ApiServer server;
    private ForkedService service;
    private Plane plane;
    private NumberedWrites writes;
    private int requests;
    private int restores;

    @Test
    void noWriteIsLostAndNoConditionContradictsTheServers(@TempDir Path store) {
        try (ApiServer api = ApiServer.start();
                ForkedService forked = new ForkedService(
                        api, Map.of(ForkedService.DIRECTORY, store.toString(), "hostplane.backup.retention", "9999"))) {
            server = api;
            service = forked;
            plane = new Plane(api.client(), api.newNamespace())
                    .create("c", "{}", Map.of())
                    .awaitFirstBackup();
            try (NumberedWrites client = plane.write()) {
                writes = client;
                // So that there is an old manifest whose restore would lose writes.
                Stream.of(Action.BACK_UP, Action.RESTORE).forEach(this::take);
                for (int round = 0; round < ROUNDS; round++) {
                    List<Action> actions = new ArrayList<>(List.of(Action.values()));
                    Collections.shuffle(actions, random);
                    actions.forEach(this::take);
                    apply(manifests.get(0));
                    assertAllIsWell();
                }
            }
            assertThat(service.log().lines()).noneMatch(line -> line.contains("ERROR "));
        }
    }

    /** Only a backup, a restore and a hibernation are waited for. All else goes on beside what follows. */
    private void take(Action action) {
        System.out.printf("Seed %d: %s%n", SEED, action);
        switch (action) {
            case BACK_UP -> backUp();
            case RESTORE -> restore();
            case ROTATE_CA, ROTATE_SIGNING_KEY, REVOKE_KUBECONFIG -> ask(Operation.valueOf(action.name()), "");
            case ROTATE_ENCRYPTION_KEY -> rotateEncryptionKey();
            case HIBERNATE -> hibernate();
            case DELETE_A_KEY ->
                delete(List.of(
                        "root-ca",
                        "etcd-signer",
                        "aggregator-client-signer",
                        "sa-signing-key",
                        "kas-secret-encryption-config"));
            case DELETE_A_SECRET ->
                delete(List.of(
                        "admin-kubeconfig",
                        "etcd-client-tls",
                        "etcd-server-tls",
                        "scheduler-server",
                        "kas-service-account-keys"));
            case APPLY_AN_OLD_MANIFEST -> apply(oneOf(manifests));
            case KILL_THE_SERVICE -> service.whileDead(() -> {}, Map.of());
            case KILL_A_COMPONENT ->
                service.guest(plane.namespace())
                        .running(oneOf(List.of(Component.ETCD, Component.API_SERVER)))
                        .ifPresent(ProcessId::kill);
        }
        Poll.pause(Duration.ofMillis(random.nextInt(1500)));
        eventually(() -> assertThat(holds(ConditionTypes.AVAILABLE))
                .as("Available, as the API server answers")
                .isEqualTo(answers()));
    }

    private String ask(Operation operation, String prefix) {
        String answer = plane.ask(operation, prefix + Operation.REMARK + ++requests);
        if (restores > 0) {
            manifests.add(requestsNow());
        }
        return answer;
    }

    private void apply(Map<String, String> manifest) {
        MergePatch.keepAnnotations(server.client(), plane.resource().get(), requestsNow(), manifest);
    }

    private void backUp() {
        wake();
        List<String> before = writes.acknowledged();
        Instant asked = Instant.now();
        ask(Operation.BACKUP, "");
        // Any of a later time will do, which is what a backup's name promises.
        eventually(() -> backups.put(
                service.backups("c").stream()
                        .filter(name ->
                                BackupName.parse(name).orElseThrow().time().isAfter(asked))
                        .findFirst()
                        .orElseThrow(AssertionError::new),
                before));
    }

    private void restore() {
        String backup = oneOf(List.copyOf(backups.keySet()));
        restores++;
        String answer = ask(Operation.RESTORE, backup);
        wake();
        if (random.nextBoolean() && restores > 1) {
            Poll.pause(Duration.ofMillis(random.nextInt(3000)));
            service.whileDead(() -> {}, Map.of());
        }
        plane.await(Operation.RESTORE.condition(), Reasons.AS_EXPECTED, answer);
        Set<String> held = Set.copyOf(backups.get(backup));
        writes.acknowledged().stream().filter(name -> !held.contains(name)).forEach(excused::add);
    }

    private void rotateEncryptionKey() {
        String name = "key-" + ++requests;
        plane.store(name, Map.of("key", "%32s".formatted(name).replace(' ', '-')));
        plane.patchSpec("{\"secretEncryption\":{\"type\":\"aescbc\",\"aescbc\":{\"activeKey\":{\"name\":\"%s\"}}}}"
                .formatted(name));
    }

    private void hibernate() {
        plane.annotate(Operation.HIBERNATE, "true");
        plane.await(ConditionTypes.HIBERNATED, Reasons.AS_EXPECTED, "Nothing runs");
        assertThat(answers()).as("A hibernated cluster answers").isFalse();
    }

    private void wake() {
        plane.annotate(Operation.HIBERNATE, null);
        eventually(() -> assertThat(holds(ConditionTypes.HIBERNATED)).isFalse());
    }

    private void delete(List<String> secrets) {
        server.client()
                .secrets()
                .inNamespace(plane.namespace())
                .withName(oneOf(secrets))
                .delete();
    }

    private void assertAllIsWell() {
        wake();
        eventually(() -> {
            OperationState state = OperationState.read(plane.ledger().require());
            assertThat(state.tasks()).isEmpty();
            assertThat(Operation.values())
                    .noneMatch(operation -> operation
                            .requestIn(plane.resource().get())
                            .filter(request -> state.isNew(operation, request))
                            .isPresent());
            assertThat(List.of(
                            holds(ConditionTypes.AVAILABLE),
                            holds(ConditionTypes.BACKED_UP),
                            !holds(ConditionTypes.PROGRESSING),
                            !holds(ConditionTypes.DEGRADED)))
                    .as("%s", plane.resource().get().status().conditions())
                    .containsOnly(true);
        });
        List<String> expected = new ArrayList<>(writes.acknowledged());
        expected.removeAll(excused);
        eventually(() -> assertThat(writes.stored()).isNotNull());
        expected.removeAll(writes.stored());
        assertThat(expected).as("Acknowledged and lost, with the seed %d", SEED).isEmpty();
        assertThat(OperationState.read(plane.ledger().require()).generation())
                .as("Restores that were carried out")
                .isEqualTo(restores);

        String root = plane.text("root-ca", "ca.key");
        assertThat(roots.subList(0, Math.max(0, roots.size() - 1)))
                .as("Retired CAs")
                .doesNotContain(root);
        if (!roots.contains(root)) {
            roots.add(root);
        }
        assertThat(Pem.readCertificates(plane.text("root-ca", "ca.crt"))).hasSize(1);
    }

    private Map<String, String> requestsNow() {
        Map<String, String> annotations =
                new TreeMap<>(plane.resource().get().getMetadata().getAnnotations());
        annotations
                .keySet()
                .retainAll(Stream.of(Operation.values())
                        .flatMap(operation -> operation.annotation().stream())
                        .toList());
        return annotations;
    }

    private boolean holds(String type) {
        return Condition.find(plane.resource().get().status().conditions(), type)
                .filter(Condition::holds)
                .isPresent();
    }

    private boolean answers() {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                plane.resource().get().status().controlPlaneEndpoint().port())) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
