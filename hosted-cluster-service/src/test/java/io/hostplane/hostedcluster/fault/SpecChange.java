package io.hostplane.hostedcluster.fault;

import static io.hostplane.api.ConditionTypes.RECONCILIATION_SUCCEEDED;
import static io.hostplane.hostedcluster.Installation.json;
import static io.hostplane.testing.Waiting.eventually;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.hostplane.api.contract.Names;
import io.hostplane.api.value.Flavour;
import io.hostplane.hostedcluster.flavour.openshift.payload.Specs;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.testing.Registry;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A change to one field of a cluster's spec. All three are merge patches in YAML, where IMAGE0 and IMAGE1 stand for two releases.
 *
 * @param base what the example needs first
 */
record SpecChange(String base, String forth, String back) {
    /** The API server refuses any other value for these, or for all that they hold. */
    static final Set<String> IMMUTABLE = Set.of(
            "capabilities",
            "clusterID",
            "controllerAvailabilityPolicy",
            "dns",
            "fips",
            "infraID",
            "issuerURL",
            "olmCatalogPlacement",
            "services");

    /** It takes Cluster API's CRDs. */
    static final SpecChange AWS_TAGS = new SpecChange(
            Specs.AWS,
            "platform: {aws: {resourceTags: [{key: cost, value: b}]}}",
            "platform: {aws: {resourceTags: [{key: team, value: a}]}}");

    /** An OpenShift cluster rightly keeps the copy of an earlier key. */
    static final SpecChange ENCRYPTION_KEY = new SpecChange(
            "secretEncryption: {type: aescbc, aescbc: {activeKey: {name: aes-1}}}",
            "secretEncryption: {aescbc: {activeKey: {name: aes-2}, backupKey: {name: aes-1}}}",
            "secretEncryption: {aescbc: {activeKey: {name: aes-1}, backupKey: null}}");

    static final List<SpecChange> ALL = List.of(
            AWS_TAGS,
            ENCRYPTION_KEY,
            new SpecChange("{}", "release: {image: 'IMAGE1'}", "release: {image: 'IMAGE0'}"),
            new SpecChange("{}", "pullSecret: {name: other-pull-secret}", "pullSecret: {name: pull-secret}"),
            new SpecChange(
                    "{}",
                    "networking: {apiServer: {allowedCIDRBlocks: [192.0.2.0/24]}}",
                    "networking: {apiServer: null}"),
            new SpecChange(
                    "etcd: {managementType: Unmanaged, managed: null, unmanaged: {endpoint: 'https://a.test:2379', tls: {clientSecret: {name: etcd-1}}}}",
                    "etcd: {unmanaged: {endpoint: 'https://b.test:2379', tls: {clientSecret: {name: etcd-2}}}}",
                    "etcd: {unmanaged: {endpoint: 'https://a.test:2379', tls: {clientSecret: {name: etcd-1}}}}"),
            adding("controlPlaneRelease", "{image: 'IMAGE1'}"),
            adding("infrastructureAvailabilityPolicy", "HighlyAvailable"),
            adding("serviceAccountSigningKey", "{name: signing}"),
            adding("sshKey", "{name: ssh}"),
            adding("additionalTrustBundle", "{name: bundle}"),
            adding("auditWebhook", "{name: audit}"),
            adding("kubeAPIServerDNSName", "api.example.test"),
            // One that has ended, since a fresh cluster that is paused has nothing.
            adding("pausedUntil", "'2020-01-01T00:00:00Z'"),
            adding("labels", "{team: a}"),
            adding("nodeSelector", "{zone: a}"),
            adding("tolerations", "[{key: dedicated, operator: Exists}]"),
            adding("imageContentSources", "[{source: source.test/a, mirrors: [mirror.test/a]}]"),
            adding("channel", "stable-4.20"),
            adding("updateService", "'https://updates.test'"),
            adding("autoscaling", "{maxNodesTotal: 7}"),
            adding(
                    "autoNode",
                    "{provisionerConfig: {name: Karpenter, karpenter: {platform: AWS, aws: {roleARN: 'arn:aws:iam::123456789012:role/a'}}}}"),
            adding(
                    "configuration",
                    "{proxy: {trustedCA: {name: bundle}}, oauth: {identityProviders: [{name: p, type: HTPasswd, htpasswd: {fileData: {name: ssh}}}]}}"),
            adding("operatorConfiguration", "{ingressOperator: {endpointPublishingStrategy: {type: Private}}}"),
            adding("monitoring", "{metricsSet: All}"));

    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());
    private static final Credential AUTHORITY = PKI.newAuthority("ca");
    private static final Credential CLIENT = PKI.issue(Identity.client("client"), AUTHORITY);
    private static final Map<String, String> ETCD_CLIENT = Map.of(
            "etcd-client-ca.crt", AUTHORITY.certificatePem(),
            "etcd-client.crt", CLIENT.certificatePem(),
            "etcd-client.key", CLIENT.keyPem());
    private static final Map<String, Map<String, String>> SECRETS = Map.of(
            "aes-1", Map.of("key", "0123456789abcdef"),
            "aes-2", Map.of("key", "fedcba9876543210"),
            "etcd-1", ETCD_CLIENT,
            "etcd-2", ETCD_CLIENT,
            "signing", Map.of("key", Pem.write(PKI.newRsaKey())),
            "ssh", Map.of("id_rsa.pub", "key"),
            "audit", Map.of("webhook-kubeconfig", new Kubeconfig("a", "https://audit.test", "").withToken("u", "t")));

    private static SpecChange adding(String field, String value) {
        return new SpecChange("{}", field + ": " + value, field + ": null");
    }

    String field() {
        return json(forth).fieldNames().next();
    }

    /** After the change, and after its reversal, a cluster must have what a fresh one with that spec has. */
    void check(Rig rig, Flavour flavour) {
        Specimen subject = fresh(rig, flavour, "{}");
        Specimen unchanged = fresh(rig, flavour, "{}");
        Specimen changed = fresh(rig, flavour, forth);
        eventually(() -> subject.assertHolds(RECONCILIATION_SUCCEEDED));

        subject.patchSpec(withImages(forth, subject));
        eventually(() -> assertAlike(subject, changed));

        subject.patchSpec(withImages(back, subject));
        eventually(() -> assertAlike(subject, unchanged));
    }

    @Override
    public String toString() {
        return field();
    }

    private Specimen fresh(Rig rig, Flavour flavour, String patch) {
        Specimen it = Specimen.of(rig.service(), flavour);
        String namespace = it.cluster().namespace();
        SECRETS.forEach((name, entries) -> {
            if ((base + forth).contains("name: " + name)) {
                it.putSecret(name, entries);
            }
        });
        String logins = Registry.isInstalled() ? Registry.shared().pullSecret() : "{}";
        it.putSecret("other-pull-secret", Map.of(Names.PULL_SECRET_KEY, logins + "\n"));
        it.client()
                .resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withNamespace(namespace)
                        .withName("bundle")
                        .endMetadata()
                        .addToData("ca-bundle.crt", AUTHORITY.certificatePem())
                        .build())
                .create();
        it.create(base, withImages(patch, it));
        return it;
    }

    private static String withImages(String patch, Specimen it) {
        return patch.replace("IMAGE0", it.image(0)).replace("IMAGE1", it.image(1));
    }

    private static void assertAlike(Specimen subject, Specimen fresh) {
        subject.assertHolds(RECONCILIATION_SUCCEEDED);
        fresh.assertHolds(RECONCILIATION_SUCCEEDED);
        withoutHistory(subject).assertEqualTo(withoutHistory(fresh));
    }

    private static EndState withoutHistory(Specimen it) {
        return EndState.of(it).without(path -> path.matches(".*\\.history\\[[1-9].*"));
    }
}
