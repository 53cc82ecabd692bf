package io.hostplane.hostedcluster.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Names;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.NameReference;
import io.hostplane.api.v1beta1.SecretEncryption;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * A user's Secret that the control plane needs. The copy has a fixed name, so that no reference can overwrite one of the
 * control plane's own Secrets, and holds the needed entries alone.
 *
 * @param field the spec's field that names the source
 * @param entries picks the entries of the copy, in base64; throws a {@link Problem} if the source is of no use
 */
record SecretCopy(
        String field,
        ResourceID source,
        ResourceID target,
        String type,
        Function<Secret, Map<String, String>> entries) {
    private static final String OPAQUE = "Opaque";
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    static List<SecretCopy> of(HostedCluster cluster) {
        HostedClusterSpec spec = cluster.getSpec();
        Function<String, ResourceID> source =
                name -> new ResourceID(name, cluster.getMetadata().getNamespace());
        Function<String, ResourceID> target = name -> new ResourceID(name, Names.controlPlaneNamespace(cluster));
        Optional<SecretEncryption.AesCbc> aesCbc =
                Optional.ofNullable(spec.secretEncryption()).map(SecretEncryption::aescbc);

        List<SecretCopy> copies = new ArrayList<>();
        copies.add(new SecretCopy(
                "spec.pullSecret",
                source.apply(spec.pullSecret().name()),
                target.apply(Names.PULL_SECRET),
                "kubernetes.io/dockerconfigjson",
                SecretCopy::pullSecret));
        NameReference.nameOf(spec.serviceAccountSigningKey())
                .ifPresent(name -> copies.add(new SecretCopy(
                        "spec.serviceAccountSigningKey",
                        source.apply(name),
                        target.apply(Names.PROVIDED_SIGNING_KEY),
                        OPAQUE,
                        SecretCopy::signingKey)));
        aesCbc.flatMap(keys -> NameReference.nameOf(keys.activeKey()))
                .ifPresent(name -> copies.add(
                        encryptionKey("activeKey", source.apply(name), target.apply(Names.ACTIVE_ENCRYPTION_KEY))));
        aesCbc.flatMap(keys -> NameReference.nameOf(keys.backupKey()))
                .ifPresent(name -> copies.add(
                        encryptionKey("backupKey", source.apply(name), target.apply(Names.BACKUP_ENCRYPTION_KEY))));
        Optional.ofNullable(spec.etcd().unmanaged())
                .ifPresent(etcd -> copies.add(new SecretCopy(
                        "spec.etcd.unmanaged.tls.clientSecret",
                        source.apply(etcd.tls().clientSecret().name()),
                        target.apply(Names.PROVIDED_ETCD_CLIENT),
                        OPAQUE,
                        SecretCopy::etcdClient)));
        return copies;
    }

    Secret from(Map<ResourceID, Secret> sources) {
        if (source.getName().isEmpty()) {
            throw Problem.invalid(field + ".name is empty. Name a Secret in the cluster's namespace.");
        }
        Secret secret = sources.get(source);
        if (secret == null) {
            throw new Problem(
                    Reasons.SECRET_NOT_FOUND,
                    "Secret %s/%s, which %s names, does not exist. Create it."
                            .formatted(source.getNamespace().orElseThrow(), source.getName(), field));
        }

        return Secrets.ofEncoded(target.getNamespace().orElseThrow(), target.getName(), type, entries.apply(secret));
    }

    private static SecretCopy encryptionKey(String field, ResourceID source, ResourceID target) {
        return new SecretCopy(
                "spec.secretEncryption.aescbc." + field,
                source,
                target,
                OPAQUE,
                secret -> Map.of(Names.USER_KEY, base64(UserKeys.encryptionKey(secret))));
    }

    private static Map<String, String> signingKey(Secret secret) {
        UserKeys.signingKey(secret);
        UserKeys.oldPublicKeys(secret);
        Map<String, String> entries = new TreeMap<>(secret.getData());
        entries.keySet().retainAll(Set.of(Names.USER_KEY, Names.OLD_PUBLIC_KEY));
        return entries;
    }

    private static Map<String, String> etcdClient(Secret secret) {
        Map<String, String> entries = new TreeMap<>(secret.getData());
        entries.keySet().retainAll(UserKeys.etcdClient(secret).keySet());
        return entries;
    }

    private static Map<String, String> pullSecret(Secret secret) {
        // The API server refuses a BOM in a Secret of this type.
        String json = new String(UserKeys.entry(secret, Names.PULL_SECRET_KEY), UTF_8).replaceFirst("^\uFEFF", "");
        if (!isJsonObject(json)) {
            throw Problem.invalid("The entry '%s' of %s is not a JSON object. For no credentials, use {\"auths\":{}}."
                    .formatted(Names.PULL_SECRET_KEY, Metadata.describe(secret)));
        }
        return Map.of(Names.PULL_SECRET_KEY, base64(json.getBytes(UTF_8)));
    }

    private static boolean isJsonObject(String text) {
        try {
            return JSON.readTree(text).isObject();
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
