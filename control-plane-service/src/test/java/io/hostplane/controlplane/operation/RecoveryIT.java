package io.hostplane.controlplane.operation;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.controlplane.backup.BackupName;
import io.hostplane.controlplane.backup.Lineage;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.Step;
import io.hostplane.controlplane.operation.state.Task;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.ProcessId;
import io.hostplane.support.etcd.EtcdClient;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Examples;
import io.hostplane.testing.NumberedWrites;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

/** The ways back of one cluster, whose store is a directory. Each test leaves it well for the next. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RecoveryIT {
    private static final String BACKUP = Operation.BACKUP.condition();
    private static final String RESTORE = Operation.RESTORE.condition();
    private static final String RESTORE_FROM = Operation.RESTORE.annotation().orElseThrow();
    private static final String QUOTA =
            "{formatVersion: 1, components: {etcd: {arguments: [{name: quota-backend-bytes, value: %d}]}}}";

    private final Path store = Workspace.temporaryDirectory();
    private ApiServer server;
    private ForkedService service;
    private Plane plane;
    private String first;
    private String good;
    private String kubeconfig;

    @BeforeAll
    void start() {
        server = ApiServer.start();
        // No midnight may add a backup.
        service = new ForkedService(
                server, Map.of(ForkedService.DIRECTORY, store.toString(), "hostplane.backup.schedule", "0 0 29 2 *"));
        plane = newPlane().create("c", "{}", Map.of());
    }

    @AfterAll
    void stop() {
        try (ApiServer _server = server;
                ForkedService _service = service) {
            assertThat(service.log().lines())
                    .noneMatch(line -> line.matches(".*(ERROR |PRIVATE KEY|LS0tLS1CRUdJTi).*"));
            assertThat(server.audit().forbidden("hostplane-")).isEmpty();
        }
        PrivateFiles.delete(store);
    }

    @Test
    @Order(1)
    void aClusterIsBackedUpWithoutBeingAsked() {
        plane.awaitFirstBackup();

        assertThat(service.backups("c")).hasSize(1);
        first = service.backups("c").get(0);
        eventually(() -> assertThat(plane.resource().get().getMetadata().getAnnotations())
                .containsEntry(
                        StatusAnnotations.LAST_BACKUP,
                        StatusAnnotations.text(
                                BackupName.parse(first).orElseThrow().time())));
    }

    @Test
    @Order(1)
    void aDeletionHearsOfACopyInAnotherManagementClusterUntilThatIsMarkedDeleted() throws IOException {
        plane.awaitFirstBackup();
        assertThat(checkForCopy("alone")).isFalse();

        Path folder = store.resolve("clusters/c");
        Path keys = Files.writeString(folder.resolve("keys-c0ffee"), "under a key that only the other has");
        assertThat(checkForCopy("copied")).isTrue();

        Path mark = Files.writeString(folder.resolve("deleted-" + new BackupName(Instant.now(), "c0ffee", false)), "");
        assertThat(checkForCopy("alone again")).isFalse();
        Files.delete(keys);
        Files.delete(mark);
    }

    @Test
    @Order(1)
    void inANamespaceThatWasHandedOverTheLedgerAloneOpensNoBackup() {
        Lineage earlier = new Lineage("learnt", List.of(), List.of(), Set.of());
        String tenant =
                server.client().resource(Plane.tenant()).require().getMetadata().getUid();
        Map.of(Metadata.HAND_OVER_TO, "clusters/c", Metadata.REPLACED_LABELS, "a=b")
                .forEach((mark, value) -> {
                    String namespace = server.newNamespace();
                    Ownership.Query query =
                            new Ownership.Query(server.client(), "clusters/c", namespace, "learnt", Optional.empty());
                    assertThat(query.fetch().isOwn(earlier)).isTrue();

                    MergePatch.annotate(
                            server.client(),
                            server.client().namespaces().withName(namespace).require(),
                            mark,
                            value);

                    assertThat(query.fetch().isOwn(earlier)).as(mark).isFalse();
                    assertThat(query.fetch().isOwn(new Lineage("learnt", List.of(), List.of(), Set.of(tenant))))
                            .isTrue();
                });
    }

    @Test
    @Order(2)
    void aBackupThatARestoreOvertakesIsRefusedAndNoOtherPassesForIt() {
        String answered = StatusAnnotations.answered(Operation.BACKUP).orElseThrow();
        plane.annotate(Operation.BACKUP_SCHEDULE, "off");
        // The state is left as a backup that was just begun leaves it.
        service.whileDead(
                () -> {
                    plane.ask(Operation.BACKUP, "safety");
                    plane.ask(Operation.RESTORE, first);
                    OperationState state = OperationState.read(plane.ledger().get())
                            .with(next -> {
                                next.accept(Operation.BACKUP, "safety");
                                next.tasks.put(
                                        Operation.BACKUP,
                                        new Task("safety", Step.UPLOAD, Instant.now(), Instant.now(), Map.of()));
                            });
                    plane.ledger()
                            .edit(stored -> stored.edit()
                                    .withData(state.toConfigMap("").getData())
                                    .build());
                },
                Map.of());

        plane.await(RESTORE, Reasons.AS_EXPECTED, first);
        plane.await(BACKUP, Reasons.REFUSED, Operation.answering("safety"), "A restore replaced the data");
        assertThat(service.backups("c")).containsExactly(first);

        plane.annotate(Operation.BACKUP_SCHEDULE, null);
        plane.await(BACKUP, Reasons.AS_EXPECTED, "Request 'after the ");
        eventually(() -> assertThat(plane.resource().get().getMetadata().getAnnotations())
                .doesNotContainKey(answered));
    }

    @Test
    @Order(3)
    void anOldRequestIsNotCarriedOutAgainEvenOnceTheLedgerIsLost() {
        try (NumberedWrites writes = plane.write()) {
            plane.await(RESTORE, Reasons.REFUSED, plane.ask(Operation.RESTORE, "typo#1"));
            List<String> backups = service.backups("c");
            String series = OperationState.read(plane.ledger().get()).series();
            plane.ledger().delete();
            eventually(() -> assertThat(plane.ledger()
                            .require()
                            .getData()
                            .get(Operation.BACKUPS_ENTRY)
                            .lines())
                    .as("The list is the store's")
                    .containsAll(backups));
            assertThat(OperationState.read(plane.ledger().get()).series())
                    .as("Retention removes the backups of this series alone")
                    .isEqualTo(series);
            plane.await(RESTORE, Reasons.REFUSED, plane.ask(Operation.RESTORE, "typo#2"));

            plane.ask(Operation.RESTORE, first);

            plane.await(RESTORE, Reasons.REFUSED, first, "is not carried out again");
            writes.assertNoneLost();
        }
    }

    @Test
    @Order(4)
    void aLostCaComesBackWithoutARestoreAndARetiredOneNever() throws IOException {
        plane.run(Operation.ROTATE_CA, "first");
        plane.await(BACKUP, Reasons.AS_EXPECTED, "Request 'after ");
        String present = plane.text("root-ca", "ca.key");
        ProcessId etcd =
                service.guest(plane.namespace()).running(Component.ETCD).orElseThrow();
        Path folder = store.resolve("clusters/c");

        try (NumberedWrites writes = plane.write()) {
            server.client()
                    .resource(plane.secret("root-ca"))
                    .edit(stored -> stored.edit().removeFromData("ca.key").build());
            plane.await(ConditionTypes.DEGRADED, Reasons.KEY_MATERIAL_LOST, "root-ca");
            plane.await(BACKUP, Reasons.KEY_MATERIAL_LOST, plane.ask(Operation.BACKUP, "of a damaged CA"));

            Path whole = Files.move(folder, store.resolve("whole"));
            Files.copy(whole.resolve(first), Files.createDirectory(folder).resolve(first));
            server.client().resource(plane.secret("root-ca")).delete();
            plane.await(ConditionTypes.DEGRADED, Reasons.KEY_MATERIAL_LOST, "root-ca is missing", "retired");
            plane.await(
                    RESTORE, Reasons.REFUSED, plane.ask(Operation.RESTORE, "latest"), "retired", "Nothing was changed");
            plane.await(ConditionTypes.AVAILABLE, Reasons.AS_EXPECTED, "answers");
            service.guest(plane.namespace())
                    .running(Component.API_SERVER)
                    .orElseThrow()
                    .kill();
            writes.assertNoneLost();

            PrivateFiles.delete(folder);
            Files.move(whole, folder);
            Stream.of("sa-signing-key", "kas-secret-encryption-config")
                    .forEach(
                            name -> server.client().resource(plane.secret(name)).delete());
            eventually(() -> assertThat(plane.text("root-ca", "ca.key")).isEqualTo(present));
            plane.awaitRest();
            writes.assertNoneLost();
        }
        assertThat(etcd.alive()).isTrue();
    }

    @Test
    @Order(5)
    void anotherTenantGetsNoBackupAndAnEmptySuccessorDoesNotHideThem() {
        IntStream.range(0, 8)
                .forEach(i -> plane.etcd(service)
                        .put(
                                List.of(new EtcdClient.Entry(
                                        ("/registry/large/" + i).getBytes(UTF_8), new byte[1 << 20], false)),
                                "0"));
        good = plane.backUp("good");
        kubeconfig = plane.kubeconfig();
        plane.delete();

        Plane stale = newPlane().create("c", "{}", Map.of(RESTORE_FROM, first));
        stale.await(RESTORE, Reasons.REFUSED, "was asked for before", good);
        stale.delete();

        // With the same ID, as from a manifest that names it.
        Plane empty = newPlane().create("c", "{}", Map.of()).awaitFirstBackup();
        empty.await(ConditionTypes.PREDECESSOR_BACKUPS, ConditionTypes.PREDECESSOR_BACKUPS, good);
        empty.await(
                RESTORE, Reasons.REFUSED, empty.ask(Operation.RESTORE, Operation.LATEST), "2 different clusters", good);
        empty.delete();
        Plane unsure = newPlane().create("c", "{}", Map.of(RESTORE_FROM, Operation.LATEST));
        unsure.await(RESTORE, Reasons.REFUSED, "2 different clusters", good);
        unsure.delete();

        server.client().resource(Plane.tenant()).delete();
        eventually(
                () -> assertThat(server.client().resource(Plane.tenant()).get()).isNull());
        // It has learnt the ID.
        Plane stranger = newPlane().create("c", "{}", Map.of(RESTORE_FROM, good));
        stranger.await(RESTORE, Reasons.REFUSED, "earlier namespace", "--grant");
        assertThat(stranger.await(
                        ConditionTypes.PREDECESSOR_BACKUPS, ConditionTypes.PREDECESSOR_BACKUPS, "administrator"))
                .doesNotContain(good);
        assertThat(server.client()
                        .secrets()
                        .inNamespace(stranger.namespace())
                        .list()
                        .getItems())
                .isEmpty();
        stranger.delete();
    }

    @Test
    @Order(6)
    void aClusterComesBackAtItsAddressAndWithItsHistoryOnceTheQuotaIsRaised() {
        PrivateFiles.write(
                store.resolve("clusters/c/granted-%s-%s"
                        .formatted(
                                server.client()
                                        .resource(Plane.tenant())
                                        .require()
                                        .getMetadata()
                                        .getUid(),
                                BackupName.parse(good).orElseThrow().series())),
                "formatVersion: 1\n");
        plane = newPlane();
        ConfigMap quota = new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(plane.namespace())
                .withName("quota")
                .endMetadata()
                .addToData("components.yaml", QUOTA.formatted(4 << 20))
                .build();
        server.client().resource(quota).create();
        plane.create("c", "{}", Map.of(RESTORE_FROM, good + "#1", ControlPlaneOptions.COMPONENTS, "quota"));
        plane.await(RESTORE, Reasons.ETCD_FULL, "quota-backend-bytes");

        server.client()
                .resource(quota)
                .edit(stored -> stored.edit()
                        .addToData("components.yaml", QUOTA.formatted(1 << 30))
                        .build());

        assertThat(plane.await(RESTORE, Reasons.AS_EXPECTED, good)).doesNotContain("earlier address");
        try (NumberedWrites writes = new NumberedWrites(() -> kubeconfig)) {
            plane.ask(Operation.RESTORE, first);
            plane.await(RESTORE, Reasons.AS_EXPECTED, first, "is not carried out again");
            writes.assertNoneLost();
        }
        plane.awaitFirstBackup();
    }

    @Test
    @Order(7)
    void theKeysComeBackAfterTheControlPlanesNamespaceIsDeletedAndNoWriteIsLost() {
        server.client().resource(Examples.cluster("clusters", "c", "{}")).create();
        keepHistory(history());
        Map<String, String> keys = keys();
        OperationState before = OperationState.read(plane.ledger().get());
        Resource<Namespace> namespace = server.client().namespaces().withName(plane.namespace());
        String earlier = plane.kubeconfig();

        try (NumberedWrites writes = new NumberedWrites(() -> earlier)) {
            namespace.delete();
            eventually(() -> assertThat(namespace.get()).isNull());
            // As hosted-cluster-service makes them again, with the request that the manifest still holds.
            server.client()
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(plane.namespace())
                            .endMetadata()
                            .build())
                    .create();
            plane.create("c", "{}", Map.of(Metadata.INITIALIZED, "true", RESTORE_FROM, first));

            plane.awaitFirstBackup();
            writes.assertNoneLost();
        }
        assertThat(keys()).isEqualTo(keys);
        OperationState after = OperationState.read(plane.ledger().get());
        assertThat(after.generation()).as("etcd has the same storage").isEqualTo(before.generation());
        assertThat(after.series()).isEqualTo(before.series());
    }

    @Test
    @Order(8)
    void aDeletedClustersBackupsExpireAndALivingOnesStay() {
        String series = OperationState.read(plane.ledger().get()).series();
        List<String> own = service.backups("c").stream()
                .filter(name -> name.endsWith(series))
                .toList();
        assertThat(service.backups("c")).hasSizeGreaterThan(own.size());

        service.whileDead(() -> {}, Map.of("hostplane.backup.deleted-retention", "2s"));

        // The kill may have cut an upload off, which stays for a day.
        eventually(() -> assertThat(PrivateFiles.list(store.resolve("clusters/c")))
                .filteredOn(file -> !file.toString().endsWith(".unfinished"))
                .allMatch(file -> file.toString().endsWith(series)));
        assertThat(service.backups("c")).isNotEmpty().containsAll(own);
    }

    @Test
    @Order(9)
    void backupsThatARestoredClusterDependsOnLoseTheirMarkOfDeletion() {
        String series = OperationState.read(plane.ledger().get()).series();
        List<String> inherited = service.backups("c");
        Path mark = store.resolve("clusters/c/deleted-" + new BackupName(Instant.now(), series, false));

        keepHistory(history().replace(series, "0"));
        PrivateFiles.write(mark, "formatVersion: 1\n");

        eventually(() -> assertThat(mark).doesNotExist());
        assertThat(service.backups("c")).containsAll(inherited);
    }

    private String history() {
        return plane.resource().get().getMetadata().getAnnotations().get(StatusAnnotations.HISTORY);
    }

    /** As hosted-cluster-service repeats it on the HostedCluster. */
    private void keepHistory(String history) {
        HostedCluster living = server.client()
                .resource(Examples.cluster("clusters", "c", "{}"))
                .require();
        MergePatch.keepAnnotations(
                server.client(),
                living,
                Map.of(),
                Map.of(
                        StatusAnnotations.HISTORY,
                        history,
                        StatusAnnotations.HISTORY_OF,
                        living.getMetadata().getUid()));
    }

    private Map<String, String> keys() {
        return Map.of(
                "root", plane.text("root-ca", "ca.key"),
                "etcd", plane.text("etcd-signer", "ca.key"),
                "signing", plane.secret("sa-signing-key").getData().toString(),
                "encryption",
                        plane.secret("kas-secret-encryption-config").getData().get("own.key"));
    }

    private boolean checkForCopy(String request) {
        plane.annotate(GuestOptions.COPY_CHECK_REQUESTED, request);
        eventually(() -> assertThat(plane.resource().get().getMetadata().getAnnotations())
                .containsEntry(StatusAnnotations.COPY_CHECK_ANSWERED, request));
        return plane.resource().get().getMetadata().getAnnotations().containsKey(StatusAnnotations.HAS_COPY);
    }

    private Plane newPlane() {
        return new Plane(server.client(), server.newNamespace());
    }
}
