package io.hostplane.guestconfig.openshift;

import static io.hostplane.testing.Waiting.eventually;
import static io.hostplane.testing.Waiting.throughout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.openshift.api.model.Route;
import io.fabric8.openshift.api.model.RouteBuilder;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.spec.YamlDocuments;
import io.hostplane.guestconfig.Plane;
import io.hostplane.guestconfig.RunningService;
import io.hostplane.guestconfig.openshift.inputs.JsonFields;
import io.hostplane.guestconfig.remote.Session;
import io.hostplane.pki.Sha256;
import io.hostplane.testing.AuditLog;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Registry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.core.io.ClassPathResource;

/** One guest serves all of these tests, under one control plane after another. */
@ExtendWith(RunningService.Shared.class)
@Lengthy
class OpenShiftGuestTest {
    private static final String CONFIGURED = ConditionTypes.GUEST_CONFIGURED;
    private static final String DESTROYED = ConditionTypes.CLOUD_RESOURCES_DESTROYED;
    private static final String ID = "12345678-1234-4234-8234-123456789012";
    private static final String ROUTER = "IngressController openshift-ingress-operator/default";
    private static final String AGENT = "DaemonSet kube-system/konnectivity-agent";
    private static final String CATALOG = "CatalogSource openshift-marketplace/redhat-operators";
    private static final String BROWSER = "OAuthClient openshift-browser-client";
    private static final String PULL_SECRET = "openshift-config/pull-secret";
    private static final Duration A_WHILE = Duration.ofMillis(600);

    private static String release;
    private static Guest guest;

    private final RunningService service;
    private final Plane plane;
    private final AuditLog management;

    OpenShiftGuestTest(RunningService service) {
        this.service = service;
        this.plane = service.newPlane();
        this.management = service.server().audit();
    }

    @BeforeAll
    static void startTheGuest() {
        release = Payload.pushRelease();
        guest = new Guest();
    }

    @AfterAll
    static void stopTheGuest() {
        if (guest != null) {
            guest.close();
        }
    }

    @BeforeEach
    void furnish() {
        Payload.furnish(plane);
        // As late as can be, since the last reconciliation of a clean-up would bring it back.
        guest.delete("ValidatingWebhookConfiguration hosted-cluster-resource-cleanup");
    }

    @AfterEach
    void handTheGuestOn() {
        if (plane.get() != null && !plane.get().isMarkedForDeletion()) {
            pause();
        }
        plane.close();
        guest.reset();
        assertThat(management.forbidden(RunningService.USER_AGENT)).isEmpty();
    }

    @Test
    void aGuestGetsItsObjectsAndKeepsThemAndItsAdminsFields() throws IOException {
        guest.create("ImageContentSourcePolicy cluster", "spec: {}");
        guest.create(
                "Endpoints default/kubernetes",
                "subsets: [{addresses: [{ip: 172.20.0.1}], ports: [{name: https, port: 443}]}]");
        configure("""
                spec:
                  channel: stable-4.20
                  updateService: https://updates.example.test
                  imageContentSources: [{source: a.example.test/x, mirrors: [b.example.test/x]}]
                  networking: {machineNetwork: [{cidr: 10.0.0.0/16}]}
                """);

        guest.lacks("ImageContentSourcePolicy cluster");
        guest.has("Endpoints default/kubernetes", "subsets: [{addresses: [{ip: 172.20.0.1}], ports: [{port: 6443}]}]");
        guest.has("ConfigMap openshift-config/openshift-install", "data: {invoker: hypershift, version: 4.20.7}");
        guest.has(
                "ClusterVersion version",
                "spec: {clusterID: %s, channel: stable-4.20, upstream: 'https://updates.example.test'}".formatted(ID));
        guest.has(
                "ClusterOperator openshift-apiserver",
                "status: {versions: [{version: 4.20.7}, {name: operator, version: 4.20.7}]}");
        guest.has(
                "Infrastructure cluster",
                "status: {apiServerURL: 'https://api.example.test:6443', controlPlaneTopology: External, platform: None}");
        guest.has("DNS cluster", "spec: {baseDomain: guest.example.test}");
        guest.has(
                "Network cluster",
                "spec: {clusterNetwork: [{cidr: 10.132.0.0/14, hostPrefix: 23}], serviceNetwork: [10.96.0.0/16]}");
        guest.has("ImageDigestMirrorSet cluster", "spec: {imageDigestMirrors: [{mirrors: [b.example.test/x]}]}");
        guest.has(ROUTER, "spec: {domain: apps.guest.example.test, endpointPublishingStrategy: {type: HostNetwork}}");
        guest.has(CATALOG, "spec: {address: 'redhat-operators:50051'}");
        guest.has("APIService v1.user.openshift.io", "spec: {service: {name: openshift-oauth-apiserver}}");
        guest.has(
                "Endpoints default/packageserver",
                "subsets: [{addresses: [{ip: %s}]}]"
                        .formatted(controlPlaneObject(Service.class, "packageserver")
                                .at("/spec/clusterIP")));
        guest.has(
                BROWSER,
                "redirectURIs: ['https://127.0.0.1:%s/oauth/token/display']".formatted(nodePort("oauth-openshift")));
        assertThat(guest.get(AGENT).toString())
                .contains(
                        "/ocp/apiserver-network-proxy:4.20.7",
                        "--proxy-server-port=" + nodePort("konnectivity-server"));
        assertThat(guest.get("ConfigMap kube-system/cluster-config-v1")
                        .at("/data/install-config")
                        .asText())
                .contains("10.0.0.0/16");

        assertHasWhatOpenShiftNeeds();

        // The Services stay, for the reason that Guest gives.
        Map<ObjectName, JsonNode> deleted = kept().stream()
                .filter(name -> !List.of("Namespace", "Service").contains(name.kind()))
                .collect(toMap(name -> name, name -> guest.get(name).at("/metadata/uid")));
        deleted.keySet().forEach(guest::delete);
        deleted.forEach((name, uid) ->
                eventually(() -> assertThat(guest.get(name).at("/metadata/uid").asText())
                        .as("%s", name)
                        .isNotEmpty()
                        .isNotEqualTo(uid.asText())));

        kept().forEach(name ->
                guest.patch(name, "metadata: {labels: {%s: null, admins: own}}".formatted(Session.LABEL)));
        kept().forEach(name -> eventually(() -> Guest.assertHas(
                guest.get(name), "metadata: {labels: {%s: 'true', admins: own}}".formatted(Session.LABEL))));

        String clientSecret = guest.get(BROWSER).path("secret").asText();
        guest.patch(ROUTER, "spec: {replicas: 5}");
        guest.patch("Config cluster", "spec: {replicas: 3, managementState: Unmanaged, httpSecret: null}");
        guest.patch("Proxy cluster", "spec: {httpProxy: 'http://proxy.example.test'}");
        guest.patchStatus("Proxy cluster", "{noProxy: '$(HOME)'}");
        guest.patch("ConfigMap openshift-config/openshift-install", "data: {invoker: me, version: 4.14.0}");
        guest.patch("ClusterVersion version", "spec: {channel: fast, desiredUpdate: {version: 9.9.9}}");
        guest.patchStatus("Infrastructure cluster", "{apiServerURL: 'https://elsewhere.example.test'}");
        guest.patchStatus("ClusterOperator kube-scheduler", "{versions: []}");
        guest.patch("ClusterRole system:deployer", "rules: []");
        guest.patch(BROWSER, "{grantMethod: prompt}");
        eventually(() -> {
            guest.has("ConfigMap openshift-config/openshift-install", "data: {invoker: hypershift, version: 4.14.0}");
            guest.has("ClusterVersion version", "spec: {channel: stable-4.20}");
            assertThat(guest.get("ClusterVersion version").path("spec").has("desiredUpdate"))
                    .isFalse();
            guest.has("Infrastructure cluster", "status: {apiServerURL: 'https://api.example.test:6443'}");
            assertThat(guest.get("ClusterOperator kube-scheduler").at("/status/versions"))
                    .isNotEmpty();
            assertThat(guest.get("ClusterRole system:deployer").path("rules")).isNotEmpty();
            assertThat(guest.get("Config cluster").at("/spec/httpSecret").asText())
                    .hasSize(64);
            guest.has(BROWSER, "{grantMethod: auto, secret: '%s'}".formatted(clientSecret));
            guest.has(AGENT, "spec: {template: {spec: {containers: [{env: [{name: NO_PROXY, value: '$$(HOME)'}]}]}}}");
        });
        guest.has(ROUTER, "spec: {replicas: 5}");
        guest.has("Config cluster", "spec: {replicas: 3, managementState: Unmanaged}");
        guest.has("Proxy cluster", "spec: {httpProxy: 'http://proxy.example.test'}");

        guest.create("Build cluster", "spec: {buildDefaults: {gitProxy: {noProxy: seen}}}");
        eventually(() -> assertThat(controlPlaneObject(ConfigMap.class, "observed-config-build")
                        .at("/data/config")
                        .asText())
                .contains("seen"));
        plane.awaitConfigured();
        assertQuietAfter(() -> plane.annotate("example.test/poke", "1"));
        assertQuietAfter(() -> {
            AuditLog audit = guest.server().audit();
            service.whileStopped(() -> {});
            awaitWholeReconciliation(audit);
        });
        guest.delete("Build cluster");
        eventually(() -> assertThat(controlPlaneObject(ConfigMap.class, "observed-config-build")
                        .isMissingNode())
                .isTrue());
    }

    private void assertHasWhatOpenShiftNeeds() throws IOException {
        String text = new ClassPathResource("needed.yaml", getClass())
                .getContentAsString(UTF_8)
                .replace("$ROOT_CA", base64(Registry.shared().authority().certificatePem()))
                .replace("$OAUTH_PORT", Integer.toString(nodePort("oauth-openshift")));
        for (String server : Guest.AGGREGATED) {
            text = text.replace(
                    "$" + server,
                    controlPlaneObject(Service.class, server)
                            .at("/spec/clusterIP")
                            .asText());
        }
        JsonNode needed = YamlDocuments.read(
                        Pattern.compile("base64\\((.*?)\\)").matcher(text).replaceAll(call -> base64(call.group(1))),
                        "needed.yaml")
                .get(0);
        assertThat(needed.properties())
                .allSatisfy(
                        object -> guest.has(object.getKey(), object.getValue().toString()));
        assertThat(kept())
                .containsExactlyInAnyOrderElementsOf(needed.propertyStream()
                        .map(object -> Guest.name(object.getKey()))
                        .toList());
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    @Test
    void aHashAndDisabledCatalogsThatAnotherWroteAreRemovedButNotTheUsersManifests() {
        String marketplace = "CatalogSource openshift-marketplace/redhat-marketplace";
        String mirror = "CatalogSource openshift-marketplace/certified-operators";
        List<String> leftOver = List.of("Secret kube-system/kubeadmin", CATALOG, marketplace);
        leftOver.forEach(guest::delete);
        guest.create(leftOver.get(0), "stringData: {kubeadmin: old}");
        List.of(CATALOG, marketplace).forEach(catalog -> guest.create(catalog, "spec: {sourceType: grpc}"));
        plane.management()
                .secrets()
                .inNamespace(plane.namespace())
                .withName("kubeadmin-password")
                .delete();
        plane.putConfigMap(
                "mirror",
                Map.of(
                        "a.yaml",
                        JsonFields.of(Guest.name(mirror), "/spec", Map.of("sourceType", "grpc", "image", "mirror"))
                                .toString()));

        configure("""
                metadata: {annotations: {hostplane.io/guest-manifests: 'local-oauth,mirror'}}
                spec: {configuration: {operatorhub: {disableAllDefaultSources: true}}}
                """);

        leftOver.forEach(guest::lacks);
        guest.has(mirror, "spec: {image: mirror}");
        assertAnotherSessionWritesNothing();
    }

    @Test
    void copiesFollowTheirSourcesAndTheGuestNamesNoneOfThem() {
        plane.putConfigMap("proxy-ca", Map.of("ca-bundle.crt", "proxy"));
        plane.putConfigMap("user-ca-bundle", Map.of("ca-bundle.crt", "user"));
        configure("""
                spec:
                  additionalTrustBundle: {name: user-ca-bundle}
                  configuration:
                    proxy: {httpsProxy: 'http://proxy.example.test', trustedCA: {name: proxy-ca}}
                    image: {externalRegistryHostnames: [images.example.test]}
                """);
        guest.has("ConfigMap openshift-config/proxy-ca", "data: {ca-bundle.crt: proxy}");
        guest.has("ConfigMap openshift-config/user-ca-bundle", "data: {ca-bundle.crt: user}");
        guest.has("Network cluster", "status: {serviceNetwork: [10.96.0.0/16]}");
        guest.has("Image cluster", "spec: {externalRegistryHostnames: [images.example.test]}");

        guest.create("ConfigMap openshift-config/root-ca", "{}");
        guest.patch("Proxy cluster", "spec: {trustedCA: {name: root-ca}, noProxy: '*'}");
        eventually(() -> assertThat(guest.get("Proxy cluster").path("spec").toString())
                .contains("proxy-ca")
                .doesNotContain("noProxy"));

        plane.patch("spec: {additionalTrustBundle: null, configuration: null}");
        eventually(() -> {
            guest.lacks("ConfigMap openshift-config/proxy-ca");
            guest.lacks("ConfigMap openshift-config/user-ca-bundle");
            assertThat(guest.get("Proxy cluster").path("spec")).isEmpty();
            assertThat(guest.get("Image cluster").path("spec")).isEqualTo(Json.object());
        });
        guest.has("ConfigMap openshift-config/root-ca", "{}");
        assertThat(List.of("root-ca", "proxy-ca"))
                .noneMatch(name -> controlPlaneObject(ConfigMap.class, name).isMissingNode());

        String changed = Registry.shared().pullSecret() + " ";
        Payload.putPullSecret(plane, changed);
        eventually(() -> assertThat(List.of(PULL_SECRET, "openshift/pull-secret"))
                .allMatch(name -> guest.entry(name, Names.PULL_SECRET_KEY).equals(changed)));

        pause();
        plane.annotate(Metadata.GROUP + "/ensureexists-pullsecret-reconcile", "");
        resume();
        guest.patch("Secret " + PULL_SECRET, "stringData: {.dockerconfigjson: '{}'}");
        guest.delete("Secret openshift/pull-secret");
        eventually(() -> assertThat(guest.entry("openshift/pull-secret", Names.PULL_SECRET_KEY))
                .isEqualTo(changed));
        assertThat(guest.entry(PULL_SECRET, Names.PULL_SECRET_KEY)).isEqualTo("{}");
    }

    @Test
    void aPasswordIsHashedOnceAndTheOAuthServerIsNeverCreated() {
        configure("{}");
        String hash = kubeadminHash();
        assertThat(OpenBSDBCrypt.checkPassword(hash, "first".toCharArray())).isTrue();
        assertThat(controlPlaneObject(Deployment.class, "oauth-openshift").isMissingNode())
                .isTrue();

        Payload.putDeployment(plane, "oauth-openshift", 0, release);
        eventually(() -> assertThat(oauthServersMark()).isEqualTo(Sha256.of(hash)));
        assertThat(controlPlaneObject(Secret.class, "kubeadmin-password").toString())
                .contains(Sha256.of(hash));
        guest.delete("Secret kube-system/kubeadmin");
        eventually(() -> assertThat(kubeadminHash()).isEqualTo(hash));

        Payload.putSecret(plane, "kubeadmin-password", Map.of("password", "second"));
        eventually(() -> assertThat(kubeadminHash()).isNotEqualTo(hash));
        assertThat(OpenBSDBCrypt.checkPassword(kubeadminHash(), "second".toCharArray()))
                .isTrue();
        eventually(() -> assertThat(oauthServersMark()).isEqualTo(Sha256.of(kubeadminHash())));

        plane.management()
                .secrets()
                .inNamespace(plane.namespace())
                .withName("kubeadmin-password")
                .delete();
        eventually(() -> {
            guest.lacks("Secret kube-system/kubeadmin");
            assertThat(oauthServersMark()).isEmpty();
        });
    }

    @Test
    void catalogsFollowTheirPlacementAndAreUntouchedWhileTheOperatorHubCannotBeRead() {
        configure("""
                metadata: {annotations: {hypershift.openshift.io/olm-catalogs-is-registry-overrides: ' registry.redhat.io = mirror.example.test'}}
                spec: {olmCatalogPlacement: guest, configuration: {operatorhub: {sources: [{name: community-operators, disabled: true}]}}}
                """);
        guest.has(CATALOG, "spec: {image: 'mirror.example.test/redhat/redhat-operator-index:v4.20'}");
        assertThat(guest.get(CATALOG).path("spec").has("address")).isFalse();

        guest.patch(
                "OperatorHub cluster",
                "spec: {disableAllDefaultSources: true, sources: [{name: certified-operators, disabled: false}]}");
        eventually(() -> guest.lacks(CATALOG));

        pause();
        String api = "APIService v1.config.openshift.io";
        guest.patch(
                api,
                "{metadata: {labels: {kube-aggregator.kubernetes.io/automanaged: 'false'}}, spec: {service: {namespace: default, name: absent, port: 443}}}");
        try {
            eventually(() -> guest.has(api, "status: {conditions: [{status: 'False'}]}"));
            AuditLog audit = guest.server().audit();
            plane.patch("spec: {pausedUntil: null}");
            plane.await(CONFIGURED, "False", "[catalogs]");
            assertThat(audit.writes(RunningService.USER_AGENT))
                    .noneMatch(request -> request.resource().equals("catalogsources"));
            guest.lacks(CATALOG);
            guest.has("CatalogSource openshift-marketplace/certified-operators", "{}");
        } finally {
            guest.patch(api, "spec: {service: null}");
        }
        plane.awaitConfigured();
    }

    @Test
    void anObsoleteOperatorIsDeletedOnceTheGuestIsOnTheReleaseAndAFailedDeleteIsRetried() {
        String operator = "Deployment openshift-dns-operator/dns-operator";
        String spec =
                "spec: {replicas: 0, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}}";
        guest.create(operator, spec);
        guest.create("ValidatingAdmissionPolicy no-deletes", """
                spec:
                  matchConstraints: {resourceRules: [{apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [DELETE]}]}
                  validations: [{expression: 'false', message: not today}]
                """);
        guest.create(
                "ValidatingAdmissionPolicyBinding no-deletes",
                "spec: {policyName: no-deletes, validationActions: [Deny]}");
        configure("{}");
        eventually(() -> assertThatThrownBy(() -> guest.server()
                        .client()
                        .apps()
                        .deployments()
                        .inNamespace("openshift-dns-operator")
                        .withName("dns-operator")
                        .dryRun()
                        .delete())
                .hasMessageContaining("not today"));

        guest.patchStatus("ClusterVersion version", """
                desired: {version: 4.20.7, image: release}
                availableUpdates: []
                observedGeneration: 1
                versionHash: a
                capabilities: {knownCapabilities: [Console, baremetal]}
                """);
        plane.await(CONFIGURED, "False", "[obsolete]", "not today");
        // The status may have come in the middle of that reconciliation, after the ClusterVersion's turn.
        eventually(() -> guest.has(
                "ClusterVersion version", "spec: {capabilities: {additionalEnabledCapabilities: [Console]}}"));
        guest.delete("ValidatingAdmissionPolicyBinding no-deletes");
        plane.awaitConfigured();
        guest.lacks(operator);

        guest.create(operator, spec);
        pause();
        resume();
        guest.has(operator, "{}");
    }

    @Test
    void theGuestIsLeftAloneUnaskedOrUnderThePayloadsOperatorOrAnotherRelease() {
        AuditLog audit = guest.server().audit();
        create("metadata: {annotations: {hostplane.io/guest-config: null}}");
        throughout(
                A_WHILE,
                () -> assertThat(Condition.find(plane.get().status().conditions(), CONFIGURED))
                        .isEmpty());

        Payload.putDeployment(plane, "hosted-cluster-config-operator", 1, release);
        plane.annotate(GuestOptions.GUEST_CONFIG, "Hostplane");
        plane.await(CONFIGURED, "Unknown", "hosted-cluster-config-operator", "debug-deployments");
        Payload.putDeployment(plane, "hosted-cluster-config-operator", 0, "old");
        plane.await(CONFIGURED, "Unknown", "from old to");
        Payload.putDeployment(plane, "control-plane-operator", 0, "own");
        plane.management()
                .apps()
                .deployments()
                .inNamespace(plane.namespace())
                .withName("hosted-cluster-config-operator")
                .delete();
        plane.await(CONFIGURED, "Unknown", "from own to");
        assertThat(audit.requests(RunningService.USER_AGENT)).isEmpty();

        plane.patch("spec: {controlPlaneReleaseImage: own}");
        plane.awaitConfigured();
    }

    @Test
    void onAwsRolesMayShareAnArnAndAnArnStaysOneLine() {
        String role = "arn:aws:iam::123456789012:role/all";
        configure("""
                spec:
                  dns: {publicZoneID: Z1, baseDomainPrefix: ''}
                  infrastructureAvailabilityPolicy: HighlyAvailable
                  configuration: {ingress: {loadBalancer: {platform: {type: AWS, aws: {type: NLB}}}}}
                  platform:
                    type: AWS
                    aws:
                      region: us-east-1
                      endpointAccess: Private
                      resourceTags: [{key: team, value: a}, {key: kubernetes.io/cluster/guest, value: owned}]
                      rolesRef: {ingressARN: R, imageRegistryARN: R, storageARN: R, networkARN: R, kubeCloudControllerARN: R, nodePoolManagementARN: R, controlPlaneOperatorARN: R}
                """.replace(": R", ": '" + role + "'"));
        String storage = "openshift-cluster-csi-drivers/ebs-cloud-credentials";
        assertThat(List.of(
                        "openshift-ingress-operator/cloud-credentials",
                        "openshift-image-registry/installer-cloud-credentials",
                        storage))
                .allSatisfy(secret -> assertThat(guest.entry(secret, "credentials"))
                        .contains("role_arn = " + role + "\n", "region = us-east-1\n"));
        guest.has(
                "Infrastructure cluster",
                "status: {apiServerInternalURI: 'https://api.guest.hypershift.local:6443', platformStatus: {aws: {resourceTags: [{key: team}]}}}");
        guest.has("DNS cluster", "spec: {baseDomain: example.test, publicZone: {id: Z1}}");
        guest.has(
                ROUTER,
                "spec: {replicas: 2, endpointPublishingStrategy: {loadBalancer: {scope: Internal, providerParameters: {aws: {type: NLB}}}}}");
        guest.has("ClusterCSIDriver ebs.csi.aws.com", "spec: {managementState: Managed}");
        guest.has("MutatingWebhookConfiguration aws-pod-identity", "webhooks: [{failurePolicy: Ignore}]");
        assertAnotherSessionWritesNothing();

        plane.patch("spec: {platform: {aws: {rolesRef: {storageARN: \"arn:aws:iam::1:role/a\\nregion = other\"}}}}");
        plane.await(CONFIGURED, "False", "[storage-credentials] spec.platform.aws.rolesRef.storageARN");
        assertThat(guest.entry(storage, "credentials")).contains(role).doesNotContain("other");
    }

    @Test
    void onAzureCredentialsWaitForTheirNamespaceAndAddressesComeFromRoutes() {
        plane.putConfigMap("azure-cloud-config", Map.of("cloud.conf", "settings"));
        plane.put(new RouteBuilder()
                .withNewMetadata()
                .withName("konnectivity-server")
                .endMetadata()
                .withNewSpec()
                .withHost("tunnel.example.test")
                .withNewTo()
                .withKind("Service")
                .withName("konnectivity-server")
                .endTo()
                .endSpec()
                .build());
        configure("""
                metadata: {annotations: {hypershift.openshift.io/ingress-controller-load-balancer-scope: Internal}}
                status: {oauthCallbackURLTemplate: 'https://[fd00::1]:8443/oauth2callback/[identity-provider-name]'}
                spec:
                  %s
                  platform:
                    type: Azure
                    azure:
                      location: eastus
                      resourceGroup: guests
                      tenantID: UUID
                      subscriptionID: UUID
                      vnetID: NETWORK/virtualNetworks/vnet
                      subnetID: NETWORK/virtualNetworks/vnet/subnets/workers
                      securityGroupID: NETWORK/networkSecurityGroups/workers
                      azureAuthenticationConfig:
                        azureAuthenticationConfigType: WorkloadIdentities
                        workloadIdentities:
                          {cloudProvider: WHO, nodePoolManagement: WHO, controlPlaneOperator: WHO, imageRegistry: WHO, ingress: WHO, network: WHO, disk: WHO, file: WHO}
                """.formatted(Examples.services("{type: Route, route: {hostname: other.example.test}}"))
                .replace("WHO", "{clientID: UUID}")
                .replace("NETWORK", "/subscriptions/UUID/resourceGroups/network/providers/Microsoft.Network")
                .replace("UUID", ID));
        assertThat(guest.entry("openshift-cluster-csi-drivers/azure-file-credentials", "azure_client_id"))
                .isEqualTo(ID);
        guest.has("ConfigMap openshift-config/cloud-provider-config", "data: {config: settings}");
        guest.has("Infrastructure cluster", "status: {platformStatus: {azure: {resourceGroupName: guests}}}");
        guest.has(ROUTER, "spec: {endpointPublishingStrategy: {loadBalancer: {scope: Internal}}}");
        guest.has(BROWSER, "redirectURIs: ['https://[fd00::1]:8443/oauth/token/display']");
        assertThat(guest.get(AGENT).toString())
                .contains("--proxy-server-host=tunnel.example.test", "--proxy-server-port=443");

        guest.create("Namespace openshift-cloud-network-config-controller", "{}");
        eventually(() -> assertThat(
                        guest.entry("openshift-cloud-network-config-controller/cloud-credentials", "azure_region"))
                .isEqualTo("eastus"));
    }

    @Test
    void onIbmCloudTheRegistryIsOffAndTheAgentIsOnThePodNetwork() {
        guest.create("Config cluster", "spec: {managementState: Managed, replicas: 2, storage: {ibmcos: {}}}");
        configure("""
                metadata: {annotations: {hypershift.openshift.io/konnectivity-agent-image: own, hypershift.openshift.io/restart-date: today}}
                spec: {platform: {type: IBMCloud, ibmcloud: {providerType: UPI}}}
                """);
        guest.has("Config cluster", "spec: {managementState: Removed, replicas: 1}");
        guest.has("DNS cluster", "spec: {baseDomain: example.test}");
        guest.has(
                ROUTER,
                "spec: {endpointPublishingStrategy: {type: NodePortService}, nodePlacement: {tolerations: [{value: edge}]}}");
        guest.has(
                AGENT,
                "spec: {template: {metadata: {annotations: {hypershift.openshift.io/restart-date: today}}, spec: {dnsPolicy: ClusterFirst, containers: [{image: own}]}}}");
        assertThat(guest.get(AGENT).at("/spec/template/spec/hostNetwork").asBoolean())
                .isFalse();
        assertThat(kept()).noneMatch(name -> name.kind().equals("Storage"));
    }

    @Test
    void onPowerVsKeysAreCopiedButForADisabledCapability() {
        Payload.putSecret(plane, "cloud", Map.of("ibmcloud_api_key", "key"));
        configure("""
                metadata: {annotations: {hypershift.openshift.io/private-ingress-controller: 'true'}}
                spec:
                  capabilities: {disabled: [ImageRegistry], enabled: [baremetal]}
                  operatorConfiguration: {clusterNetworkOperator: {ovnKubernetesConfig: {mtu: 1300}}}
                  platform:
                    type: PowerVS
                    powervs:
                      accountID: account
                      cisInstanceCRN: 'crn:v1:a'
                      resourceGroup: guests
                      region: dal
                      zone: dal10
                      serviceInstanceID: instance
                      subnet: {name: workers}
                      vpc: {name: vpc, region: us-south}
                      kubeCloudControllerCreds: {name: cloud}
                      nodePoolManagementCreds: {name: cloud}
                      ingressOperatorCloudCreds: {name: cloud}
                      storageOperatorCloudCreds: {name: cloud}
                      imageRegistryOperatorCloudCreds: {name: cloud}
                """);
        assertThat(guest.entry("openshift-cluster-csi-drivers/ibm-powervs-cloud-credentials", "ibmcloud_api_key"))
                .isEqualTo("key");
        guest.has(
                "operator.openshift.io/v1 Network cluster",
                "spec: {defaultNetwork: {ovnKubernetesConfig: {mtu: 1300, gatewayConfig: {routingViaHost: true}}}}");
        guest.has(ROUTER, "spec: {endpointPublishingStrategy: {type: Private}}");
        guest.lacks("Config cluster");
        guest.lacks("Secret openshift-image-registry/installer-cloud-credentials");
        assertThat(guest.get("ClusterVersion version").at("/spec/capabilities").toString())
                .contains("baremetal")
                .doesNotContain("ImageRegistry");
    }

    @Test
    void onKubeVirtIngressIsPassedThroughUntilTheCleanUpWhichWaitsForTheVersionOperator() {
        createOnKubeVirt("{}");
        assertPassedThrough(plane.namespace());
        guest.has(
                "StorageClass kubevirt-csi-infra-default",
                "metadata: {annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}");
        guest.has(
                "operator.openshift.io/v1 Network cluster",
                "spec: {defaultNetwork: {ovnKubernetesConfig: {genevePort: 9880}}}");
        assertThat(guest.get("DaemonSet openshift-cluster-csi-drivers/kubevirt-csi-node")
                        .toString())
                .contains("/ocp/csi-livenessprobe:4.20.7");
        assertAnotherSessionWritesNothing();

        String pod = "Pod openshift-ingress/router";
        eventually(() -> guest.create(
                pod, "spec: {nodeName: gone, terminationGracePeriodSeconds: 3600, containers: [{name: a, image: a}]}"));
        guest.patch(ROUTER, "metadata: {finalizers: [example.test/operator]}");
        guest.patchStatus(
                "Config cluster", "{storage: {managementState: Managed}, storageManaged: true, readyReplicas: 0}");
        plane.resource().delete();
        throughout(A_WHILE, () -> guest.has("Config cluster", "spec: {managementState: Managed}"));

        scaleTheVersionOperatorDown();
        Condition waiting = plane.await(DESTROYED, "False", "image-registry", "ingress-controllers");
        guest.has("Config cluster", "spec: {managementState: Removed}");
        guest.lacks(pod);
        eventually(() -> assertNotPassedThrough(plane.namespace()));

        // As if the condition had stood for a minute.
        Instant earlier = waiting.lastTransitionTime().minusSeconds(60);
        eventually(() -> {
            ObjectNode status = (ObjectNode) Json.tree(plane.get().status());
            status.path("conditions")
                    .forEach(condition -> ((ObjectNode) condition).put("lastTransitionTime", earlier.toString()));
            plane.patchStatus(status.toString());
        });
        eventually(() ->
                assertThat(plane.condition(DESTROYED).lastTransitionTime()).isAfter(earlier));

        guest.patch(ROUTER, "metadata: {finalizers: null}");
        guest.patchStatus("Config cluster", "{storage: {managementState: null}}");
        plane.await(DESTROYED, "True");
    }

    @Test
    void aPassThroughInAnotherClusterIsRemovedThoughNoIngressControllerIsLeft() {
        String machines = service.server().newNamespace();
        Payload.putSecret(
                plane,
                "infra",
                Map.of("config", Plane.kubeconfigOf(service.server().kubeconfig())));
        createOnKubeVirt("""
                credentials: {infraNamespace: %s, infraKubeConfigSecret: {name: infra, key: config}}
                storageDriver:
                  type: Manual
                  manual:
                    storageClassMapping: [{infraStorageClassName: ceph, guestStorageClassName: fast}]
                    volumeSnapshotClassMapping: [{infraVolumeSnapshotClassName: ceph, guestVolumeSnapshotClassName: fast}]
                """.formatted(machines));
        assertPassedThrough(machines);
        guest.has("StorageClass fast", "parameters: {infraStorageClassName: ceph}");
        guest.has("VolumeSnapshotClass fast", "parameters: {infraSnapshotClassName: ceph}");

        pause();
        plane.resource().delete();
        guest.delete(ROUTER);
        scaleTheVersionOperatorDown();
        plane.await(DESTROYED, "True");
        assertNotPassedThrough(machines);
    }

    private void create(String patch) {
        ObjectNode resource = Json.object();
        Examples.merge(resource, """
                metadata: {annotations: {hostplane.io/guest-config: hostplane, hostplane.io/guest-manifests: local-oauth}}
                spec: {releaseImage: '%s', clusterID: %s}
                """.formatted(release, ID));
        Examples.merge(resource, patch);
        plane.create(guest.server(), resource.toString());
    }

    private void configure(String patch) {
        create(patch);
        plane.awaitConfigured();
    }

    private void createOnKubeVirt(String settings) {
        create("""
                metadata: {finalizers: [example.test/hold], annotations: {hypershift.openshift.io/cleanup-cloud-resources: 'true'}}
                spec: {platform: {type: KubeVirt, kubevirt: %s}}
                """.formatted(
                        Plane.json("generateID: abc\nbaseDomainPassthrough: true\n" + settings.replace("{}", ""))));
        plane.await(CONFIGURED, "False", "[ingress-passthrough]", "router-nodeport-default");
        guest.create(
                "Service openshift-ingress/router-nodeport-default",
                "spec: {type: NodePort, ports: [{name: http, port: 80}, {name: https, port: 443, nodePort: 30043}]}");
        plane.awaitConfigured();
    }

    private void assertPassedThrough(String namespace) {
        Guest.assertHas(
                find(Service.class, namespace, "default-ingress-passthrough-service-abc"),
                "spec: {ports: [{targetPort: 30043}], selector: {hypershift.openshift.io/infra-id: guest}}");
        Guest.assertHas(
                find(Route.class, namespace, "default-ingress-passthrough-route-abc"),
                "spec: {host: https.apps.guest.example.test, to: {name: default-ingress-passthrough-service-abc}}");
    }

    private void assertNotPassedThrough(String namespace) {
        assertThat(find(Service.class, namespace, "default-ingress-passthrough-service-abc")
                        .isMissingNode())
                .isTrue();
        assertThat(find(Route.class, namespace, "default-ingress-passthrough-route-abc")
                        .isMissingNode())
                .isTrue();
    }

    private void scaleTheVersionOperatorDown() {
        plane.patchStatus(
                "conditions: [{type: CVOScaledDown, status: 'True', reason: CVOScaledDown, message: '', lastTransitionTime: '2026-01-01T00:00:00Z'}]");
    }

    /** The service lets go of a paused guest, and forgets all that it knew of it. */
    private void pause() {
        plane.patch("spec: {pausedUntil: 'true'}");
        plane.await(CONFIGURED, "Unknown", "pausedUntil");
    }

    private void resume() {
        plane.patch("spec: {pausedUntil: null}");
        plane.awaitConfigured();
    }

    private void assertAnotherSessionWritesNothing() {
        pause();
        AuditLog audit = guest.server().audit();
        resume();
        assertThat(audit.writes(RunningService.USER_AGENT)).isEmpty();
    }

    private void assertQuietAfter(Runnable action) {
        AuditLog inGuest = guest.server().audit();
        AuditLog inManagement = service.server().audit();
        action.run();
        throughout(A_WHILE, () -> {
            assertThat(inGuest.writes(RunningService.USER_AGENT)).isEmpty();
            assertThat(inManagement.writes(RunningService.USER_AGENT))
                    .filteredOn(request -> request.namespace().equals(plane.namespace()))
                    .isEmpty();
        });
    }

    /** The catalogs are the last objects, and so are read only once the release is known. */
    private static void awaitWholeReconciliation(AuditLog audit) {
        eventually(() -> assertThat(audit.requests(RunningService.USER_AGENT))
                .extracting(AuditLog.Request::name)
                .contains("community-operators", "api-usage"));
    }

    private List<ObjectName> kept() {
        ObjectNode inventory = Json.object();
        Examples.merge(
                inventory,
                controlPlaneObject(ConfigMap.class, "guest-inventory")
                        .at("/data/inventory.json")
                        .asText());
        return inventory
                .path("kept")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .map(name -> Json.MAPPER.convertValue(name, ObjectName.class))
                .filter(name -> !name.name().equals("v1.oauth.openshift.io"))
                .toList();
    }

    private static String kubeadminHash() {
        return guest.entry("kube-system/kubeadmin", "kubeadmin");
    }

    private String oauthServersMark() {
        return controlPlaneObject(Deployment.class, "oauth-openshift")
                .at("/spec/template/metadata/annotations")
                .path(Metadata.GROUP + "/kubeadmin-secret-hash")
                .asText();
    }

    private int nodePort(String name) {
        return controlPlaneObject(Service.class, name)
                .at("/spec/ports/0/nodePort")
                .asInt();
    }

    private JsonNode controlPlaneObject(Class<? extends HasMetadata> kind, String name) {
        return find(kind, plane.namespace(), name);
    }

    private JsonNode find(Class<? extends HasMetadata> kind, String namespace, String name) {
        return Optional.ofNullable(plane.management()
                        .resources(kind)
                        .inNamespace(namespace)
                        .withName(name)
                        .get())
                .map(Json::tree)
                .orElse(MissingNode.getInstance());
    }
}
