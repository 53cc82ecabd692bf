package io.hostplane.bmac;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.eventuallyGet;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.FieldValidateable;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.bmac.report.HostPhase;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.spoke.Enrol;
import io.hostplane.bmac.spoke.ReadAuthority;
import io.hostplane.bmac.spoke.SpokeTask;
import io.hostplane.common.apply.LoopDetector;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.remote.Access;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.remote.Transport;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Recreation;
import io.hostplane.testing.StallingProxy;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ClassicFlowTest extends WholeLifeChecks {
    ClassicFlowTest(Hub hub) {
        super(hub, false);
    }

    private Rack.Thing hostWithAgent(String name, int number, String... agentChanges) {
        String mac = "00:00:5e:00:53:%02d".formatted(number);
        rack.create(Samples.host(name, mac));
        return rack.create(Samples.agent(name, mac, agentChanges));
    }

    @Test
    void letterCaseDoesNotMatterAndChangingItWritesNothing() {
        Rack.Thing host = rack.create(Samples.host(
                "h",
                Samples.MAC.toUpperCase(Locale.ROOT),
                "metadata: {labels: {%s: Rack}}".formatted(MetadataKeys.INFRA_ENV)));
        rack.create(Samples.agent("a", Samples.MAC));
        rack.awaitStep("h", HostPhase.APPROVED);
        eventually(
                () -> assertThat(rack.events("h")).last().extracting("reason").isEqualTo("Approved"));
        AuditLog audit = hub.server.audit();

        host.change("spec: {bootMACAddress: '%s'}".formatted(Samples.MAC));

        throughout(
                Duration.ofSeconds(1),
                () -> assertThat(audit.requests(Hub.USER_AGENT))
                        .noneMatch(request -> request.namespace().equals(rack.namespace)
                                && !request.resource().equals("events")));
        assertThat(rack.events("h")).last().extracting("reason").isEqualTo("Approved");
        assertThat(audit.requests(Hub.USER_AGENT))
                .as("It looks objects up in its caches")
                .noneMatch(request -> request.verb().equals("list"));
    }

    @Test
    void theNewestAgentOfTheNamespaceWins() {
        Rack.Thing old = rack.create(Samples.agent("z-old", Samples.MAC));
        Instant first = Instant.parse(old.text("/metadata/creationTimestamp"));
        eventually(() -> assertThat(Instant.now()).isAfter(first.plusSeconds(1)));
        rack.create(Samples.agent("new", Samples.MAC));
        Rack.Thing stranger = hub.newRack(false).create(Samples.agent("zz-elsewhere", Samples.MAC));
        // It has seen those Agents once it has seen a later one.
        hostWithAgent("later", 1).await("/spec/approved", "true");

        rack.create(Samples.host("h", Samples.MAC));

        rack.agent("new").await("/spec/approved", "true");
        assertThat(List.of(old, stranger))
                .allMatch(agent -> agent.text("/spec/approved").equals("false"));
    }

    @Test
    void twoHostsOfOneMachineAreNamedAndNeitherGetsTheAgentUntilOneGoes() {
        rack.create(Samples.host("one", Samples.MAC));
        rack.awaitStep("one", HostPhase.BOOTING);
        Rack.Thing two = rack.create(Samples.host("two", Samples.MAC.toUpperCase(Locale.ROOT)));
        rack.awaitProblem("one", "DuplicateMAC", "/two have the same spec.bootMACAddress, " + Samples.MAC);
        Rack.Thing agent = rack.create(Samples.agent("a", Samples.MAC));

        two.change("spec: {bootMACAddress: '02%s'}".formatted(Samples.MAC.substring(2)));
        rack.awaitProblem("one", "DuplicateMAC", "name two MACs of Agent");
        rack.awaitProblem("two", "DuplicateMAC", "name two MACs of Agent");
        assertThat(agent.text("/spec/approved")).isEqualTo("false");

        two.resource().delete();
        agent.await("/spec/approved", "true");
        eventually(() -> assertThat(rack.row("two").isMissingNode()).isTrue());
    }

    @Test
    void fiftyHostsThatAreDeletedAndMadeAgainAtOnceAreServedEachOnItsOwn() {
        List<ObjectNode> hosts = IntStream.range(0, 50)
                .mapToObj(i -> Samples.host("h" + i, "00:00:5e:00:53:%02d".formatted(i), "status: null"))
                .toList();
        Runnable allAreServed = () -> eventually(() -> assertThat(hub.server
                        .client()
                        .resources(BareMetalHost.class)
                        .inNamespace(rack.namespace)
                        .list()
                        .getItems())
                .filteredOn(host -> host.hasFinalizer(MetadataKeys.FINALIZER))
                .extracting(BareMetalHost::name)
                .hasSameSizeAs(hosts));
        hosts.forEach(rack::create);
        allAreServed.run();

        for (ObjectNode host : hosts) {
            Recreation.atOnce(rack.host(host.at("/metadata/name").asText()).resource(), () -> rack.create(host));
        }

        allAreServed.run();
        assertThatAnAgentWakesItsHostAlone();
    }

    /** An Agent's arrival and approval take a few reconciliations. One for each of the rack's hosts would be fifty. */
    private void assertThatAnAgentWakesItsHostAlone() {
        long before = eventuallyGet(() -> {
            long reconciliations = rack.reconciliations();
            throughout(
                    Duration.ofMillis(300),
                    () -> assertThat(rack.reconciliations()).isEqualTo(reconciliations));
            return reconciliations;
        });

        rack.host("h7")
                .change(Json.object()
                        .set("status", Samples.host("any", Samples.MAC).get("status"))
                        .toString());
        rack.create(Samples.agent("a", "00:00:5e:00:53:07"));
        rack.awaitStep("h7", HostPhase.APPROVED);

        assertThat(rack.reconciliations() - before).isLessThan(25);
    }

    @Test
    void theExamplesLeadToAnAgentThatTheirPoolSelects() {
        Path examples = Workspace.checkout().resolve("examples/bare-metal");
        Function<String, List<ObjectNode>> apply = file -> ManifestReader.read(examples.resolve(file)).stream()
                .map(object -> {
                    object.getMetadata().setNamespace(rack.namespace);
                    return (ObjectNode) Json.tree(hub.server
                            .client()
                            .resource(object)
                            .fieldValidation(FieldValidateable.Validation.STRICT)
                            .forceConflicts()
                            .serverSideApply());
                })
                .toList();
        assertThat(apply.apply("rack.yaml")).isNotEmpty();
        JsonNode pool = apply.apply("cluster.yaml").get(1);

        rack.host("worker-0")
                .change(Json.object()
                        .set("status", Samples.host("any", Samples.MAC).get("status"))
                        .toString());
        Rack.Thing agent = rack.create(Samples.agent("a", "00:00:5e:00:53:01"));

        rack.awaitStep("worker-0", HostPhase.APPROVED);
        assertThat(agent.text("/spec/installation_disk_id")).isEqualTo("ssd");
        assertThat(agent.text("/metadata/labels/pool"))
                .isEqualTo(pool.at("/spec/platform/agent/agentLabelSelector/matchLabels/pool")
                        .asText())
                .isNotEmpty();
    }

    @Test
    void aNewIsoArrivesWhenItsCoolDownEnds() {
        Rack.Thing host = rack.create(Samples.host("h", Samples.MAC));
        host.await("/spec/image/url", Samples.ISO);
        Instant made = Instant.now().truncatedTo(ChronoUnit.SECONDS);

        Rack.find(hub.server.client(), rack.namespace, "agent-install.openshift.io/v1beta1", "InfraEnv", "rack")
                .change("status: {isoDownloadURL: 'https://images.test/new', createdTime: '%s'}".formatted(made));

        host.await("/spec/image/url", "https://images.test/new");
        assertThat(Instant.now()).isAfter(made.plusSeconds(3));
    }

    @Test
    void anothersEditsBetweenOursSurvive() {
        Rack.Thing agent = hostWithAgent("h", 1);
        Rack.Thing host = rack.host("h");
        List<String> theirs = IntStream.range(0, LoopDetector.LIMIT)
                .mapToObj(i -> "other.test/n" + i)
                .toList();
        agent.await("/spec/approved", "true");

        for (String name : theirs) {
            // Each round makes a write of ours due on both objects, and at once follows with the other's.
            host.change("metadata: {labels: {%s: null}, annotations: {%s: %s}}"
                    .formatted(MetadataKeys.BACKUP, MetadataKeys.HOSTNAME, name.replace('/', '.')));
            agent.change("spec: {ignitionEndpointHTTPHeaders: {%s: x}}".formatted(name));
            host.resource()
                    .patch(
                            PatchContext.of(PatchType.JSON),
                            "[{\"op\":\"add\",\"path\":\"/metadata/finalizers/-\",\"value\":\"%s\"}]".formatted(name));
        }

        agent.await("/spec/hostname", "other.test.n9");
        assertThat(agent.get().at("/spec/ignitionEndpointHTTPHeaders")).hasSameSizeAs(theirs);
        assertThat(host.resource().get().getFinalizers()).containsAll(theirs);
    }

    @Test
    void theDiskIsBarredEvenWhileTheHostCannotBeWritten() {
        Rack.Thing agent = hostWithAgent("h", 1);
        Rack.Thing host = rack.host("h");
        agent.await("/spec/approved", "true");
        for (int i = 0; i <= LoopDetector.LIMIT; i++) {
            host.await("/spec/automatedCleaningMode", "disabled");
            host.change("spec: {automatedCleaningMode: metadata}");
        }
        rack.awaitProblem("h", "UpdateLoop", "automatedCleaningMode");

        host.change("spec: {rootDeviceHints: {deviceName: /dev/absent}}");

        agent.await("/spec/installation_disk_id", "/dev/not-found-by-hints");
        assertThat(host.text("/spec/automatedCleaningMode")).isEqualTo("metadata");
    }

    @Test
    void whatKeepsBeingUndoneIsLeftAloneAndNamed() {
        rack.create(Samples.host("h", Samples.MAC, Samples.annotation(MetadataKeys.ROLE, "worker")));
        Rack.Thing agent = rack.create(Samples.agent("a", Samples.MAC));

        for (int i = 0; i <= LoopDetector.LIMIT; i++) {
            agent.await("/spec/role", "worker");
            agent.change("spec: {role: master}");
        }

        rack.awaitProblem("h", "UpdateLoop", "Agent " + rack.namespace + "/a", "spec.role");
        assertThat(agent.text("/spec/role")).isEqualTo("master");
    }

    @Test
    void fencingCredentialsFollowTheBmcs() {
        Rack.Thing host = rack.create(
                Samples.host("h", Samples.MAC, Samples.annotation(MetadataKeys.CREATE_FENCING_SECRET, "true")));
        Rack.Thing agent = rack.create(Samples.agent("a", Samples.MAC));
        rack.awaitProblem("h", "SecretNotFound", rack.namespace + "/bmc");
        Supplier<Secret> made = () -> hub.server
                .client()
                .secrets()
                .inNamespace(rack.namespace)
                .withName("a-fencing-credentials")
                .require();

        rack.keepSecret("bmc", Map.of("username", "root", "password", "first"));
        agent.await("/spec/fencingCredentialsSecretRef", "a-fencing-credentials");
        assertThat(Secrets.text(made.get(), "certificateVerification")).contains("Enabled");

        rack.keepSecret("bmc", Map.of("username", "root", "password", "second"));
        host.change("spec: {bmc: {disableCertificateVerification: true}}");
        eventually(() -> assertThat(made.get().getData())
                .isEqualTo(Secrets.of(
                                "",
                                "",
                                Map.of(
                                        "address",
                                        host.text("/spec/bmc/address"),
                                        "username",
                                        "root",
                                        "password",
                                        "second",
                                        "certificateVerification",
                                        "Disabled"))
                        .getData()));
        assertThat(made.get().getMetadata().getLabels()).containsAllEntriesOf(MetadataKeys.SECRET_LABELS);
    }

    @Test
    void aDeadSpokeIsNamedWhileOthersAreServedAndItsNewKubeconfigIsFollowed() throws IOException {
        try (StallingProxy dead = new StallingProxy(hub.spoke)) {
            dead.stallAll();
            rack.addCluster("dead", dead.kubeconfig());
            rack.addCluster("alive", hub.spoke.kubeconfig());
            // More than there are workers.
            IntStream.range(0, 10)
                    .forEach(i -> hostWithAgent(
                            "stuck-" + i, i, Samples.boundTo(rack.namespace, "dead"), Samples.INSTALLING));

            hostWithAgent("free", 99, Samples.boundTo(rack.namespace, "alive"), Samples.INSTALLING);

            rack.awaitStep("free", HostPhase.ENROLLED);
            rack.awaitProblem("stuck-9", "GuestUnreachable", rack.namespace + "/dead", "does not answer in time");
            assertThat(rack.agent("stuck-9").text("/spec/approved")).isEqualTo("true");

            rack.keepKubeconfig("dead", Files.readString(hub.spoke.kubeconfig()));
            IntStream.range(0, 10).forEach(i -> rack.awaitStep("stuck-" + i, HostPhase.ENROLLED));
        }
    }

    @Test
    void aKubeconfigThatNamesACommandIsRefusedAndTheDeploymentNamesTheSecret() {
        rack.keepSecret("named", Map.of("kubeconfig", "users: [{name: u, user: {exec: {command: /bin/false}}}]"));
        hostWithAgent("h", 1, Samples.boundTo(rack.namespace, "c"));
        rack.awaitStep("h", HostPhase.APPROVED);

        rack.create(Samples.cluster(
                "c", "spec: {clusterMetadata: {clusterID: a, infraID: a, adminKubeconfigSecretRef: {name: named}}}"));

        rack.awaitProblem("h", "InvalidConfiguration", "/named has 'exec'");
    }

    @Test
    void theAuthorityComesFromTheFirstSourceThatExists() {
        KubernetesClient spoke = hub.spoke.client();
        String bundle = Samples.newAuthority() + "\n" + Samples.newAuthority();
        ConfigMap preferred =
                Hub.configMap("openshift-machine-config-operator", "machine-config-server-ca", "ca-bundle.crt", bundle);
        ConfigMap usual = Hub.configMap("kube-system", "root-ca", "ca.crt", Hub.AUTHORITY);
        ConfigMap hosted = Hub.configMap("openshift-config", "kube-root-ca", "ca.crt", Samples.newAuthority());
        ConfigMap last = Hub.configMap("openshift-config", "kube-root-ca.crt", "ca.crt", Samples.newAuthority());
        try {
            spoke.resource(preferred).create();
            assertThat(authorityBy(hub.spoke.kubeconfig())).isEqualTo(bundle);

            spoke.resource(preferred.edit().addToData("ca-bundle.crt", "no PEM").build())
                    .update();
            assertThatThrownBy(() -> authorityBy(hub.spoke.kubeconfig()))
                    .hasMessageContainingAll("machine-config-server-ca", "holds no PEM certificate");
            assertThatThrownBy(() -> authorityBy(hub.spoke.kubeconfigOf(Hub.SERVICE)))
                    .hasMessageContainingAll("machine-config-server-ca", "forbidden");

            spoke.resourceList(preferred, usual).delete();
            assertThatThrownBy(() -> authorityBy(hub.spoke.kubeconfig()))
                    .hasMessageContaining("none of the ConfigMaps");

            spoke.resource(last).create();
            assertThat(authorityBy(hub.spoke.kubeconfig()))
                    .isEqualTo(last.getData().get("ca.crt"));

            spoke.resource(hosted).create();
            assertThat(authorityBy(hub.spoke.kubeconfig()))
                    .isEqualTo(hosted.getData().get("ca.crt"));
        } finally {
            spoke.resourceList(preferred, hosted, last).delete();
            spoke.resource(usual).forceConflicts().serverSideApply();
        }
    }

    @Test
    void aSpokeWithoutTheMachineApiGetsNoObjects() {
        // The hub serves BareMetalHosts and no Machines, as such a cluster does.
        assertThat(run(hub.server.kubeconfig(), new Enrol("c", "h", "worker", Json.object(), "{}")))
                .isFalse();
    }

    @Test
    void aDeletedHostWhoseAgentIsGoneIsReleasedAndStaysDetached() {
        Rack.Thing agent = hostWithAgent("h", 1, Samples.stage("Done"));
        Rack.Thing host = rack.host("h").change("status: {operationalStatus: detached}");
        eventually(() -> assertThat(host.annotation(MetadataKeys.PAUSED)).isNotNull());
        host.change("metadata: {finalizers: [%s, baremetalhost.metal3.io]}".formatted(MetadataKeys.FINALIZER));
        agent.resource().delete();
        eventually(() -> assertThat(rack.row("h").has("agent")).isFalse());

        host.resource().delete();

        eventually(() -> assertThat(host.resource().get().getFinalizers()).containsExactly("baremetalhost.metal3.io"));
        assertThat(host.resource().get().getMetadata().getAnnotations())
                .containsKey(MetadataKeys.DETACHED)
                .doesNotContainKey(MetadataKeys.PAUSED);
    }

    private static String authorityBy(Path kubeconfig) {
        return run(kubeconfig, new ReadAuthority());
    }

    private static <T> T run(Path kubeconfig, SpokeTask<T> task) {
        Access access = Access.of(
                Secrets.of("n", "k", Map.of("k", PrivateFiles.read(kubeconfig).orElseThrow())), "k");
        try (Transport transport =
                new Transport(access, HttpClient.Version.HTTP_1_1, "test", Duration.ofSeconds(30), () -> {})) {
            return task.run(new RemoteApi(transport, silence -> {}));
        }
    }
}
