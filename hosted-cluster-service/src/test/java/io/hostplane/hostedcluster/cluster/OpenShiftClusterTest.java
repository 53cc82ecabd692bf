package io.hostplane.hostedcluster.cluster;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.v1beta1.VersionStatus;
import io.hostplane.common.apply.Secrets;
import io.hostplane.hostedcluster.RunningService;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Registry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An OpenShift cluster's status, copies, pause and deletion. The test plays the payload's operator. */
@ExtendWith(RunningService.Shared.class)
class OpenShiftClusterTest {
    private static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);
    private static final Duration REST = Duration.ofSeconds(2);

    private final RunningService service;
    private final KubernetesClient client;
    private final String namespace;
    private final AuditLog audit;

    OpenShiftClusterTest(RunningService service) {
        this.service = service;
        client = service.server().client();
        namespace = service.newNamespace();
        audit = service.server().audit();
    }

    @AfterEach
    void nothingWasForbidden() {
        assertThat(audit.forbidden("hostplane-")).isEmpty();
    }

    private ClusterHandle running(String specPatch) {
        ClusterHandle cluster = service.createOpenShift(namespace, "c", specPatch);
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        return cluster;
    }

    private String json(String yaml) {
        return client.getKubernetesSerialization()
                .unmarshal("---\n" + yaml, JsonNode.class)
                .toString();
    }

    private void answer(ClusterHandle cluster, String status) {
        cluster.controlPlane().subresource("status").patch(MERGE, json("status: " + status));
    }

    private static String condition(String type, String status) {
        return "{type: %s, status: '%s', reason: Reported, message: said, lastTransitionTime: '2030-01-01T00:00:00Z'}"
                .formatted(type, status);
    }

    private static String versionStatus(String version) {
        return "{observedGeneration: 1, availableUpdates: [], desired: {image: 'by-digest', version: %s}}"
                .formatted(version);
    }

    private void secret(String name, String entry, String value) {
        client.resource(Secrets.of(namespace, name, Map.of(entry, value))).serverSideApply();
    }

    private List<AuditLog.Request> writesSince(AuditLog since) {
        return since.writes("hostplane-").stream()
                .filter(write -> (write.namespace() + write.name()).contains(namespace)
                        && !write.resource().equals("events"))
                .toList();
    }

    @Test
    void anIgnitionAuthorityNearItsEndIsInTheMetricAndTheStatus() {
        ClusterHandle cluster = running("{}");
        Credential ending = Pki.withDefaults(Clock.offset(Clock.systemUTC(), Duration.ofDays(-3640)))
                .newAuthority("the payload's");

        client.resource(Secrets.ofCredential(
                        cluster.controlPlaneNamespace(), IgnitionEndpoint.OPENSHIFT_AUTHORITY, ending))
                .create();

        assertThat(cluster.awaitCondition(ConditionTypes.CERTIFICATES_RENEWED, "False")
                        .message())
                .contains(cluster.controlPlaneNamespace() + "/ignition-server-ca-cert");
        assertThat(service.actuator().get("/prometheus"))
                .contains("hostplane_cluster_certificate_expiry_timestamp_seconds{hosted_cluster=\"%s/c\"} %s"
                        .formatted(namespace, (double)
                                ending.certificate().getNotAfter().toInstant().getEpochSecond()));
    }

    @Test
    void theStatusFollowsThePayloadAndAWithdrawnPasswordGoes() {
        ClusterHandle cluster = running(Examples.services("{type: NodePort, nodePort: {address: 'fd00::1'}}"));
        String controlPlane = cluster.controlPlaneNamespace();
        assertThat(cluster.condition(ConditionTypes.IGNITION_AVAILABLE).reason())
                .isEqualTo(Reasons.NOT_FOUND);
        assertThat(cluster.get().status().version().desired().version()).isEqualTo("4.20.0");

        client.resource(Secrets.of(controlPlane, "admin-kubeconfig", Map.of("kubeconfig", "admin")))
                .create();
        client.resource(Secrets.of(controlPlane, "kubeadmin-password", Map.of("password", "secret")))
                .create();
        Service proxy = client.resource(new ServiceBuilder()
                        .withNewMetadata()
                        .withNamespace(controlPlane)
                        .withName("ignition-server-proxy")
                        .endMetadata()
                        .withNewSpec()
                        .withType("NodePort")
                        .addNewPort()
                        .withPort(443)
                        .endPort()
                        .endSpec()
                        .build())
                .create();
        answer(cluster, """
                {kubeConfig: {name: admin-kubeconfig, key: kubeconfig}, kubeadminPassword: {name: kubeadmin-password},
                 controlPlaneEndpoint: {host: api.test, port: 6443}, versionStatus: %s, conditions: [%s, %s]}
                """.formatted(
                versionStatus("4.20.0"), condition("Available", "True"), condition("ClusterVersionFailing", "False")));

        cluster.awaitCondition(ConditionTypes.AVAILABLE, "True");
        assertThat(cluster.kubeconfig()).isEqualTo("admin");
        assertThat(cluster.condition("ClusterVersionSucceeding").holds()).isTrue();
        assertThat(cluster.condition(ConditionTypes.BACKED_UP).reason()).isEqualTo(Reasons.BACKUPS_NOT_SUPPORTED);
        eventually(() -> assertThat(cluster.get().status()).satisfies(status -> {
            assertThat(status.ignitionEndpoint())
                    .isEqualTo("[fd00::1]:" + proxy.getSpec().getPorts().get(0).getNodePort());
            assertThat(status.controlPlaneEndpoint()).isEqualTo(new Endpoint("api.test", 6443));
            assertThat(status.kubeadminPassword().name()).isEqualTo("c-kubeadmin-password");
            assertThat(status.version().desired().image()).isEqualTo("by-digest");
        }));

        Resource<Deployment> ignition =
                client.apps().deployments().inNamespace(controlPlane).withName("ignition-server");
        client.resource("""
                apiVersion: apps/v1
                kind: Deployment
                metadata: {namespace: %s, name: ignition-server}
                spec:
                  selector: {matchLabels: {app: ignition-server}}
                  template: {metadata: {labels: {app: ignition-server}}, spec: {containers: [{name: server, image: none}]}}
                """.formatted(controlPlane)).create();
        ignition.subresource("status").patch(MERGE, json("status: {conditions: [{type: Available, status: 'True'}]}"));
        cluster.awaitCondition(ConditionTypes.IGNITION_AVAILABLE, "True");

        answer(cluster, "{kubeadminPassword: null}");
        eventually(() -> {
            assertThat(cluster.get().status().kubeadminPassword()).isNull();
            assertThat(client.secrets()
                            .inNamespace(namespace)
                            .withName("c-kubeadmin-password")
                            .get())
                    .isNull();
        });
    }

    @Test
    void aMinorUpgradeWaitsUntilItIsAllowedAndIsThenRecordedAtOnce() {
        ClusterHandle cluster = running("{}");
        answer(
                cluster,
                "{versionStatus: %s, conditions: [%s]}"
                        .formatted(versionStatus("4.20.0"), condition("ClusterVersionUpgradeable", "False")));
        cluster.awaitCondition(ConditionTypes.VERSION_UPGRADEABLE, "False");
        String next = RunningService.release("4.21.0");

        cluster.patchSpec(json("release: {image: '%s'}".formatted(next)));
        assertThat(cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "False")
                        .message())
                .contains("force-upgrade-to: " + next);
        assertThat(cluster.controlPlane().get().getSpec().releaseImage()).isNotEqualTo(next);

        cluster.annotate("hypershift.openshift.io/force-upgrade-to", next);
        cluster.awaitCondition(ConditionTypes.PROGRESSING, "True");
        assertThat(cluster.controlPlane().get().getSpec().releaseImage()).isEqualTo(next);
        assertThat(cluster.get().status().version().history().get(0))
                .matches(it -> it.version().equals("4.21.0") && it.state() == VersionStatus.State.PARTIAL);

        cluster.patchSpec(json("release: {image: '%s'}".formatted(RunningService.release("4.20.0"))));
        assertThat(cluster.awaitCondition(ConditionTypes.VALID_RELEASE_IMAGE, "False")
                        .message())
                .contains("cannot go back");
    }

    @Test
    void copiesFollowTheirSourcesAndGoWithTheirReferencesAsDoMirroredAnnotations() {
        secret("ssh", "id_rsa.pub", "first");
        secret("audit", "webhook-kubeconfig", new Kubeconfig("a", "https://audit.test", "").withToken("u", "t"));
        secret("users", "htpasswd", "me");
        secret("signing", "key", Pem.write(Pki.withDefaults(Clock.systemUTC()).newRsaKey()));
        String authority = Registry.shared().authority().certificatePem();
        client.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("user-ca-bundle")
                        .endMetadata()
                        .addToData("ca-bundle.crt", authority)
                        .build())
                .create();
        ClusterHandle cluster = running("""
                sshKey: {name: ssh}
                auditWebhook: {name: audit}
                serviceAccountSigningKey: {name: signing}
                additionalTrustBundle: {name: user-ca-bundle}
                configuration:
                  proxy: {trustedCA: {name: user-ca-bundle}}
                  oauth: {identityProviders: [{name: p, type: HTPasswd, htpasswd: {fileData: {name: users}}}]}
                """);
        Resource<ConfigMap> bundle =
                client.configMaps().inNamespace(cluster.controlPlaneNamespace()).withName("user-ca-bundle");
        assertThat(bundle.get().getData()).containsEntry("ca-bundle.crt", authority);
        assertThat(cluster.controlPlaneSecret("sa-signing-key").get().getData())
                .containsOnlyKeys("service-account.key", "service-account.pub");
        assertThat(cluster.controlPlane().get().getSpec().sshKey().name()).isEqualTo("ssh-key");

        secret("ssh", "id_rsa.pub", "second");
        secret("users", "htpasswd", "you");
        cluster.annotate("hypershift.openshift.io/debug-deployments", "x");
        cluster.annotate("idpoverrides.hypershift.openshift.io/p", "{}");
        cluster.annotate("oauth.hypershift.openshift.io/login-url-override", "https://login.test");
        cluster.controlPlane().patch(MERGE, json("metadata: {annotations: {theirs: stays}}"));
        eventually(() -> {
            assertThat(Secrets.text(cluster.controlPlaneSecret("ssh-key").get(), "id_rsa.pub"))
                    .contains("second");
            assertThat(Secrets.text(cluster.controlPlaneSecret("users").get(), "htpasswd"))
                    .contains("you");
            assertThat(cluster.controlPlane().get().getMetadata().getAnnotations())
                    .containsKey("hypershift.openshift.io/debug-deployments")
                    .containsEntry("idpoverrides.hypershift.openshift.io/p", "{}")
                    .containsEntry("oauth.hypershift.openshift.io/login-url-override", "https://login.test");
        });

        client.resource(cluster.get()).patch(MERGE, json("""
                metadata: {annotations: {hypershift.openshift.io/debug-deployments: null}}
                spec: {sshKey: null, auditWebhook: null, additionalTrustBundle: null, configuration: null}
                """));
        eventually(() -> {
            assertThat(List.of("ssh-key", "audit", "users"))
                    .allMatch(name -> cluster.controlPlaneSecret(name).get() == null);
            assertThat(bundle.get()).isNull();
        });
        HostedControlPlane controlPlane = cluster.controlPlane().get();
        assertThat(controlPlane.getSpec().auditWebhook()).isNull();
        assertThat(controlPlane.getSpec().sshKey().name()).isEmpty();
        assertThat(controlPlane.getMetadata().getAnnotations())
                .containsKey("theirs")
                .doesNotContainKey("hypershift.openshift.io/debug-deployments");
    }

    @Test
    void aReplacedEncryptionKeyStaysUntilThePayloadHasDoneWithIt() {
        secret("first", "key", "0123456789abcdef");
        secret("second", "key", "fedcba9876543210");
        ClusterHandle cluster = running("secretEncryption: {type: aescbc, aescbc: {activeKey: {name: first}}}");
        String status = "{secretEncryption: {activeKey: {provider: AESCBC, aescbc: {secret: {name: %s}, dataHash: '"
                + "0".repeat(64) + "'}}}}";
        answer(cluster, status.formatted("first"));

        cluster.patchSpec(json("secretEncryption: {aescbc: {activeKey: {name: second}}}"));
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");
        assertThat(cluster.controlPlaneSecret("first").get()).isNotNull();

        answer(cluster, status.formatted("second"));
        eventually(() -> assertThat(cluster.controlPlaneSecret("first").get()).isNull());
    }

    @Test
    void aReferenceCannotOverwriteAnObjectOfTheControlPlane() {
        ClusterHandle cluster = running("{}");
        client.resource(Secrets.of(cluster.controlPlaneNamespace(), "of-a-later-payload", Map.of("htpasswd", "theirs")))
                .create();
        secret("of-a-later-payload", "htpasswd", "mine");

        for (String name : List.of("pull-secret", "of-a-later-payload")) {
            Secret before = cluster.controlPlaneSecret(name).get();
            cluster.patchSpec(json("configuration: {oauth: {templates: {login: {name: %s}}}}".formatted(name)));

            assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                            .message())
                    .contains("spec.configuration.oauth.templates.login names the Secret " + name);
            assertThat(cluster.controlPlaneSecret(name).get()).isEqualTo(before);
            assertThat(cluster.controlPlane().get().getSpec().configuration()).isNull();
        }
    }

    @Test
    void aPausePassesOnAndHoldsEverythingElseUntilItsTime() {
        ClusterHandle cluster = running("{}");

        cluster.patchSpec(json("{pausedUntil: 'true', channel: fast}"));
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_ACTIVE, "False");
        assertThat(cluster.controlPlane().get().getSpec())
                .matches(spec -> "true".equals(spec.pausedUntil()) && spec.channel() == null);

        cluster.patchSpec(
                json("pausedUntil: '%s'".formatted(Instant.now().plusSeconds(2).truncatedTo(ChronoUnit.SECONDS))));
        cluster.awaitCondition(ConditionTypes.RECONCILIATION_ACTIVE, "True");
        assertThat(cluster.controlPlane().get().getSpec().channel()).isEqualTo("fast");

        cluster.patchSpec(json("{pausedUntil: null, sshKey: {name: absent}}"));
        eventually(() ->
                assertThat(cluster.controlPlane().get().getSpec().pausedUntil()).isNull());
    }

    @Test
    void theAutoscalerIsAskedForOnceAPoolScales() {
        ClusterHandle cluster = running("{}");
        String disabled = "hypershift.openshift.io/disable-cluster-autoscaler";
        NodePool pool = client.resource(Examples.pool(namespace, "pool", "c")).create();
        assertThat(cluster.controlPlane().get().getMetadata().getAnnotations()).containsKey(disabled);

        client.resource(pool).patch(MERGE, json("spec: {autoScaling: {min: 1, max: 2}}"));

        eventually(() -> assertThat(cluster.controlPlane().get().getMetadata().getAnnotations())
                .doesNotContainKey(disabled));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            platform: {type: AWS}         |              | spec.platform.aws is missing
            secretEncryption: {type: kms} |              | spec.secretEncryption.kms is missing
                                          | LoadBalancer | spec.services must publish Ignition
            """)
    void aMissingPartOfTheSpecIsAnInvalidConfiguration(String specPatch, String publishing, String message) {
        ClusterHandle cluster = service.createOpenShift(
                namespace, "c", specPatch != null ? specPatch : Examples.services("{type: %s}".formatted(publishing)));

        assertThat(cluster.awaitCondition(ConditionTypes.VALID_CONFIGURATION, "False")
                        .message())
                .contains(message);
        assertThat(cluster.condition(ConditionTypes.VALID_RELEASE_IMAGE).holds())
                .isTrue();
        cluster.deleteAndAwait();
    }

    @Test
    void anUnmanagedEtcdIsAvailableOnceItsClientSecretIsComplete() {
        secret("etcd", "etcd-client.crt", "alone");
        ClusterHandle cluster = service.createOpenShift(
                namespace,
                "c",
                "etcd: {managementType: Unmanaged, unmanaged: {endpoint: 'https://127.0.0.1:1', tls: {clientSecret: {name: etcd}}}}");
        assertThat(cluster.awaitCondition("UnmanagedEtcdAvailable", "False").reason())
                .isEqualTo("UnmanagedEtcdMisconfigured");

        Credential own = Pki.withDefaults(Clock.systemUTC()).newAuthority("etcd");
        client.resource(Secrets.of(
                        namespace,
                        "etcd",
                        Map.of(
                                "etcd-client.crt",
                                own.certificatePem(),
                                "etcd-client.key",
                                own.keyPem(),
                                "etcd-client-ca.crt",
                                own.certificatePem())))
                .serverSideApply();

        assertThat(cluster.awaitCondition("UnmanagedEtcdAvailable", "True").reason())
                .isEqualTo("UnmanagedEtcdAsExpected");
    }

    @Test
    void aRestoredClusterTakesUpTheNamespaceThatWasKeptForIt() {
        ClusterHandle cluster = running("{}");
        HostedCluster saved = cluster.get();
        Secret key = client.resource(Secrets.of(cluster.controlPlaneNamespace(), "root-ca", Map.of("ca.key", "kept")))
                .create();
        cluster.annotate("hypershift.openshift.io/skip-delete-hosted-controlplane-namespace", "true");
        cluster.deleteAndAwait();
        assertThat(cluster.controlPlane().get()).isNull();

        saved.setMetadata(
                new ObjectMetaBuilder().withNamespace(namespace).withName("c").build());
        ClusterHandle.create(client, saved).awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");

        assertThat(cluster.controlPlane().get()).isNotNull();
        assertThat(cluster.controlPlaneSecret("root-ca").get()).isEqualTo(key);
    }

    @Test
    void wrongClustersAreNamedRestQuietlyAndHoldNoOtherUp() throws IOException {
        int closed;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = socket.getLocalPort();
        }
        secret("malformed", Names.PULL_SECRET_KEY, "{\"auths\":");
        secret("exec", "webhook-kubeconfig", "users: [{name: u, user: {exec: {command: id}}}]");
        Map<String, String> messages = Map.of(
                "release: {image: '127.0.0.1:%d/ocp/release:1'}".formatted(closed),
                "127.0.0.1:" + closed,
                "release: {image: '%s'}".formatted(RunningService.release("4.13.0")),
                "Choose one from 4.14 to 5.1",
                "pullSecret: {name: malformed}",
                "is not a JSON object",
                "auditWebhook: {name: exec}",
                "exec",
                "secretEncryption: {type: kms}",
                "spec.secretEncryption.kms is missing",
                "etcd: {managementType: Unmanaged, unmanaged: {endpoint: 'https://e:1', tls: {clientSecret: {name: ''}}}}",
                "spec.etcd.unmanaged is incomplete",
                "additionalTrustBundle: {name: absent}",
                "ConfigMap " + namespace + "/absent",
                Examples.services("{type: LoadBalancer}"),
                "must publish Ignition as Route or NodePort");
        Map<ClusterHandle, String> wrong = new HashMap<>();
        messages.forEach((specPatch, message) ->
                wrong.put(service.createOpenShift(namespace, "wrong-" + wrong.size(), specPatch), message));
        wrong.put(service.createOpenShift(namespace, "x".repeat(63), "{}"), "may have 63");

        running("{}");
        wrong.forEach((cluster, message) -> {
            assertThat(cluster.awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "False")
                            .message())
                    .contains(message);
            assertThat(cluster.condition(ConditionTypes.AVAILABLE).message()).contains(message);
            assertThat(client.namespaces()
                            .withName(cluster.controlPlaneNamespace())
                            .get())
                    .isNull();
        });
        AuditLog atRest = service.server().audit();
        throughout(REST, () -> assertThat(writesSince(atRest)).isEmpty());
        wrong.keySet().forEach(ClusterHandle::deleteAndAwait);
    }

    @Test
    @Lengthy
    void deletionWaitsForProtectionResumesAfterAStopAndLeavesNothingClusterWide() {
        ClusterHandle cluster = running("{}");
        assertThat(writesSince(audit)).as("To bring it up").hasSizeBetween(20, 37);
        assertThat(clusterWideRoles(cluster)).isNotEmpty();
        cluster.controlPlane().patch(MERGE, json("metadata: {finalizers: [example.com/payload]}"));
        NodePool leftByHyperShift = Examples.pool(namespace, "pool", "c");
        leftByHyperShift.addFinalizer(Metadata.CLUSTER_FINALIZER);
        client.resource(leftByHyperShift).create();
        cluster.annotate(Metadata.PROTECT, "True");

        client.resource(cluster.get()).delete();
        assertThat(cluster.awaitCondition(ConditionTypes.DESTROYED, "False").message())
                .contains(Metadata.PROTECT);
        cluster.controlPlaneSecret("pull-secret").delete();
        eventually(() -> cluster.controlPlaneSecret("pull-secret").require());
        assertThat(cluster.controlPlane().get().isMarkedForDeletion()).isFalse();
        assertThat(cluster.controlPlane().get().getMetadata().getAnnotations())
                .doesNotContainKey("hypershift.openshift.io/cleanup-cloud-resources");

        client.secrets().inNamespace(namespace).withName("pull-secret").delete();
        client.resource(cluster.get()).patch(MERGE, json("metadata: {annotations: {hostplane.io/protect: null}}"));
        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("HostedControlPlane", "example.com/payload"));
        assertThat(cluster.controlPlane().get().getMetadata().getAnnotations())
                .containsKey("hypershift.openshift.io/cleanup-cloud-resources");
        assertThat(client.apps()
                        .deployments()
                        .inNamespace(cluster.controlPlaneNamespace())
                        .withName("control-plane-operator")
                        .get()
                        .isMarkedForDeletion())
                .isFalse();

        service.whileStopped(() -> cluster.controlPlane().patch(MERGE, json("metadata: {finalizers: null}")));
        eventually(() -> assertThat(cluster.get()).isNull());
        assertThat(client.namespaces().withName(cluster.controlPlaneNamespace()).get())
                .isNull();
        eventually(() -> assertThat(clusterWideRoles(cluster)).isEmpty());
        assertThat(client.resource(leftByHyperShift).get()).isNull();
    }

    @Test
    void aNamespaceThatWasHandedOverKeepsNoKeyDataOrRightOfTheCluster() {
        String name = namespace + "-c";
        client.resource(json("{apiVersion: v1, kind: Namespace, metadata: {name: %s, annotations: {%s: %s/c}}}"
                        .formatted(name, Metadata.HAND_OVER_TO, namespace)))
                .create();
        HasMetadata role = client.resource(
                        json("{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: theirs}}"))
                .inNamespace(name)
                .create();
        ClusterHandle cluster = running("{}");
        assertThat(clusterWideRoles(cluster)).isNotEmpty();
        client.resource(Secrets.of(name, "root-ca", Map.of("ca.key", "a")))
                .fieldManager("hypershift-controlplane-manager")
                .serverSideApply();
        HasMetadata claim = client.resource(
                        json(
                                "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-etcd-0}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}"))
                .inNamespace(name)
                .create();
        // Whether a pod still uses the claim is for Kubernetes to say.
        client.resource(claim).patch(MERGE, json("metadata: {finalizers: null}"));

        cluster.deleteAndAwait();

        assertThat(client.namespaces().withName(name).require().isMarkedForDeletion())
                .isFalse();
        assertThat(client.rbac().roles().inNamespace(name).list().getItems())
                .singleElement()
                .isEqualTo(role);
        assertThat(client.secrets().inNamespace(name).list().getItems()).isEmpty();
        assertThat(client.apps().deployments().inNamespace(name).list().getItems())
                .isEmpty();
        assertThat(client.network().networkPolicies().inNamespace(name).list().getItems())
                .isEmpty();
        assertThat(client.resource(claim).get()).isNull();
        assertThat(clusterWideRoles(cluster)).isEmpty();
    }

    @Test
    void thePayloadGetsTheOneSpellingOfTheCleanUpThatItKnows() {
        ClusterHandle cluster = running("{}");
        cluster.annotate(GuestOptions.CLEAN_UP, "True");
        eventually(() -> assertThat(Metadata.annotation(cluster.controlPlane().require(), GuestOptions.CLEAN_UP))
                .isPresent());

        assertThat(cleanUpOnceDeleted(cluster)).contains("true");
    }

    @Test
    void thePayloadOfASnapshotsCloneIsNotToldToCleanUp() {
        ClusterHandle clone = running(
                "etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume, restoreSnapshotURL: ['https://example.test/snapshot']}}}");

        assertThat(cleanUpOnceDeleted(clone)).isEmpty();
    }

    /** The annotation as the payload finds it on its deleted HostedControlPlane. */
    private Optional<String> cleanUpOnceDeleted(ClusterHandle cluster) {
        cluster.controlPlane().patch(MERGE, json("metadata: {finalizers: [example.com/payload]}"));
        client.resource(cluster.get()).delete();
        eventually(() -> assertThat(cluster.controlPlane().require().isMarkedForDeletion())
                .isTrue());
        return Metadata.annotation(
                cluster.controlPlane().patch(MERGE, json("metadata: {finalizers: null}")), GuestOptions.CLEAN_UP);
    }

    @Test
    void aClusterThatVanishesWithoutItsFinalizerLosesNothing() {
        ClusterHandle cluster = running("{}");

        service.whileStopped(() -> {
            client.resource(cluster.get()).patch(MERGE, json("metadata: {finalizers: null}"));
            cluster.deleteAndAwait();
        });
        service.createOpenShift(namespace, "next", "{}")
                .awaitCondition(ConditionTypes.RECONCILIATION_SUCCEEDED, "True");

        assertThat(writesSince(audit)).noneMatch(write -> write.verb().equals("delete"));
        assertThat(cluster.controlPlane().get()).isNotNull();
    }

    private List<String> clusterWideRoles(ClusterHandle cluster) {
        return Stream.<HasMetadata>concat(
                        client.rbac().clusterRoles().list().getItems().stream(),
                        client.rbac().clusterRoleBindings().list().getItems().stream())
                .map(Metadata::key)
                .filter(name -> name.contains(cluster.controlPlaneNamespace()))
                .toList();
    }
}
