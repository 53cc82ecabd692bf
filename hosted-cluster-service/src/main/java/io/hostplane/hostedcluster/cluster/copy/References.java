package io.hostplane.hostedcluster.cluster.copy;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.platform.spi.SecretReference;
import io.hostplane.text.KubernetesJson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the Secrets and ConfigMaps that a HostedCluster refers to. */
public final class References {
    public static final String PULL_SECRET = "spec.pullSecret";
    public static final String ETCD_CLIENT = "spec.etcd.unmanaged.tls.clientSecret";
    public static final String PROXY_CA = "spec.configuration.proxy.trustedCA";

    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;

    /** These paths are below {@code spec.configuration}. A star stands for each item of a list, or each field of an object. */
    private static final List<String> CONFIGURED_SECRETS = List.of(
            "apiServer.servingCerts.namedCertificates.*.servingCertificate",
            "authentication.oidcProviders.*.oidcClients.*.clientSecret",
            "oauth.identityProviders.*.*.clientSecret",
            "oauth.identityProviders.*.*.tlsClientCert",
            "oauth.identityProviders.*.*.tlsClientKey",
            "oauth.identityProviders.*.htpasswd.fileData",
            "oauth.identityProviders.*.ldap.bindPassword",
            "oauth.templates.*");

    private static final List<String> CONFIGURED_CONFIG_MAPS = List.of(
            "apiServer.clientCA",
            "authentication.oauthMetadata",
            "authentication.oidcProviders.*.issuer.issuerCertificateAuthority",
            "image.additionalTrustedCA",
            "oauth.identityProviders.*.*.ca",
            "scheduler.policy");

    private final JsonNode spec;
    private final List<Reference<?>> found = new ArrayList<>();

    private References(HostedCluster cluster) {
        this.spec = JSON.convertValue(cluster.getSpec(), JsonNode.class);
    }

    static List<Reference<?>> of(HostedCluster cluster, CopyRules rules, List<SecretReference> ofPlatform) {
        References references = new References(cluster);
        references.collect(cluster, rules, ofPlatform);
        return List.copyOf(references.found);
    }

    private void collect(HostedCluster cluster, CopyRules rules, List<SecretReference> ofPlatform) {
        found.add(Reference.secret(PULL_SECRET, cluster.getSpec().pullSecret().name(), CopyContents::pullSecret)
                .copiedAs(Names.PULL_SECRET));
        each(
                "spec.sshKey",
                (field, name) ->
                        Reference.secret(field, name, CopyContents::sshKey).copiedAs("ssh-key"));
        each(
                "spec.serviceAccountSigningKey",
                (field, name) ->
                        Reference.secret(field, name, rules.signingKey()).copiedAs(rules.signingKeyName()));
        each(
                "spec.additionalTrustBundle",
                (field, name) -> Reference.configMap(field, name, CopyContents::trustBundle)
                        .copiedAs(Names.TRUST_BUNDLE));
        each(
                "spec.secretEncryption.aescbc.*",
                (field, name) -> Reference.secret(field, name, CopyContents::encryptionKey));
        each("spec.auditWebhook", (field, name) -> Reference.secret(field, name, CopyContents::auditWebhook));
        Stream.of("webhookTokenAuthenticator", "webhookTokenAuthenticators.*")
                .forEach(path -> each(
                        "spec.configuration.authentication." + path + ".kubeConfig",
                        (field, name) -> Reference.secret(field, name, CopyContents::tokenWebhook)));
        each(ETCD_CLIENT, (field, name) -> Reference.secret(field, name, CopyContents::etcdClient));
        each(PROXY_CA, (field, name) -> Reference.configMap(field, name, CopyContents::trustBundle));
        CONFIGURED_SECRETS.forEach(path -> each(
                "spec.configuration." + path,
                (field, name) -> Reference.secret(field, name, source -> CopyContents.whole(source, List.of()))));
        CONFIGURED_CONFIG_MAPS.forEach(path -> each(
                "spec.configuration." + path, (field, name) -> Reference.configMap(field, name, CopyContents::whole)));
        ofPlatform.forEach(secret -> found.add(Reference.secret(
                secret.field(), secret.name(), source -> CopyContents.whole(source, secret.requiredEntries()))));
        Metadata.annotation(cluster, ControlPlaneOptions.COMPONENTS)
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .ifPresent(name -> found.add(Reference.configMap(
                        "the annotation " + ControlPlaneOptions.COMPONENTS, name, CopyContents::whole)));
        new GuestOptions(cluster)
                .manifests()
                .forEach(name -> found.add(
                        Reference.configMap("the annotation " + GuestOptions.MANIFESTS, name, CopyContents::whole)));
    }

    /** Adds a reference for each object at the path that has a name. */
    private void each(String path, BiFunction<String, String, Reference<?>> reference) {
        List<String> steps = List.of(path.split("\\.", -1));
        walk(spec, steps.get(0), steps.subList(1, steps.size()), reference);
    }

    private void walk(
            JsonNode node, String field, List<String> steps, BiFunction<String, String, Reference<?>> reference) {
        if (steps.isEmpty()) {
            String name = node.path("name").asText("");
            if (!name.isEmpty()) {
                found.add(reference.apply(field, name));
            }
            return;
        }
        List<String> rest = steps.subList(1, steps.size());
        if (!steps.get(0).equals("*")) {
            walk(node.path(steps.get(0)), field + "." + steps.get(0), rest, reference);
        } else if (node.isArray()) {
            IntStream.range(0, node.size()).forEach(i -> walk(node.get(i), field + "[" + i + "]", rest, reference));
        } else {
            node.forEachEntry((name, value) -> walk(value, field + "." + name, rest, reference));
        }
    }
}
