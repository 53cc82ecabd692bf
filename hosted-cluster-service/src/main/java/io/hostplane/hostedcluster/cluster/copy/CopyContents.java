package io.hostplane.hostedcluster.cluster.copy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.common.spec.KubeconfigValidator;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.security.KeyPair;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Checks a source, and picks what its copy holds: no more than is needed, where that is known. */
final class CopyContents {

    private static final String OPAQUE = "Opaque";
    private static final String DOCKER_CONFIG = "kubernetes.io/dockerconfigjson";
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private CopyContents() {}

    static Secret whole(Secret source, List<String> requiredEntries) {
        requiredEntries.forEach(entry -> UserKeys.entry(source, entry));
        // Other types bind a Secret to something in its own namespace, such as a ServiceAccount.
        String type =
                List.of("kubernetes.io/tls", DOCKER_CONFIG).contains(source.getType()) ? source.getType() : OPAQUE;
        return secret(type, source.getData());
    }

    static ConfigMap whole(ConfigMap source) {
        return new ConfigMapBuilder()
                .withData(source.getData())
                .withBinaryData(source.getBinaryData())
                .build();
    }

    static Secret pullSecret(Secret source) {
        // The API server refuses a byte order mark in a Secret of this type.
        String json = new String(UserKeys.entry(source, Names.PULL_SECRET_KEY), UTF_8).replaceFirst("^\uFEFF", "");
        if (!isJsonObject(json)) {
            throw Problem.invalid("The entry '%s' of %s is not a JSON object. For no credentials, use {\"auths\":{}}."
                    .formatted(Names.PULL_SECRET_KEY, Metadata.describe(source)));
        }
        return secret(DOCKER_CONFIG, Map.of(Names.PULL_SECRET_KEY, base64(json)));
    }

    static Secret sshKey(Secret source) {
        UserKeys.entry(source, "id_rsa.pub");
        return only(source, Set.of("id_rsa.pub"));
    }

    static Secret encryptionKey(Secret source) {
        UserKeys.encryptionKey(source);
        return only(source, Set.of(Names.USER_KEY));
    }

    static Secret auditWebhook(Secret source) {
        UserKeys.entry(source, Names.AUDIT_WEBHOOK_KEY);
        KubeconfigValidator.requireInline(source, Names.AUDIT_WEBHOOK_KEY);
        return only(source, Set.of(Names.AUDIT_WEBHOOK_KEY));
    }

    static Secret tokenWebhook(Secret source) {
        UserKeys.entry(source, "kubeConfig");
        KubeconfigValidator.requireInline(source, "kubeConfig");
        return only(source, Set.of("kubeConfig"));
    }

    static Secret etcdClient(Secret source) {
        return only(source, UserKeys.etcdClient(source).keySet());
    }

    static Secret signingKey(Secret source) {
        UserKeys.signingKey(source);
        UserKeys.oldPublicKeys(source);
        return only(source, Set.of(Names.USER_KEY, Names.OLD_PUBLIC_KEY));
    }

    /** Returns the key in the form that OpenShift's operator would have made. */
    static Secret openShiftSigningKey(Secret source) {
        KeyPair key = UserKeys.signingKey(source);
        if (!key.getPublic().getAlgorithm().equals("RSA")) {
            throw Problem.invalid(
                    "The entry '%s' of %s is not an RSA key, and OpenShift signs with no other. Replace it."
                            .formatted(Names.USER_KEY, Metadata.describe(source)));
        }
        // HyperShift accepts only this PEM label, though the content is that of a PUBLIC KEY.
        String verifying = Stream.concat(Stream.of(key.getPublic()), UserKeys.oldPublicKeys(source).stream())
                .map(publicKey -> Pem.write(publicKey).replace(" PUBLIC KEY-", " RSA PUBLIC KEY-"))
                .collect(joining());
        return secret(
                OPAQUE,
                Map.of("service-account.key", base64(Pem.write(key)), "service-account.pub", base64(verifying)));
    }

    static ConfigMap trustBundle(ConfigMap source) {
        String bundle = source.getData().get(Names.CA_BUNDLE_KEY);
        if (bundle == null) {
            throw Problem.invalid(
                    "%s has no entry '%s'. Add it.".formatted(Metadata.describe(source), Names.CA_BUNDLE_KEY));
        }
        try {
            Pem.readCertificates(bundle);
        } catch (InvalidPemException e) {
            throw Problem.invalid("The entry '%s' of %s %s. Store CA certificates there, in PEM."
                    .formatted(Names.CA_BUNDLE_KEY, Metadata.describe(source), e.getMessage()));
        }
        return new ConfigMapBuilder().addToData(Names.CA_BUNDLE_KEY, bundle).build();
    }

    /** One source that several fields name has one copy, with what each of them needs. */
    static HasMetadata merge(HasMetadata first, HasMetadata second) {
        if (first instanceof Secret one && second instanceof Secret other) {
            return one.edit().addToData(other.getData()).build();
        }
        ConfigMap other = (ConfigMap) second;
        return ((ConfigMap) first)
                .edit()
                .addToData(other.getData())
                .addToBinaryData(other.getBinaryData())
                .build();
    }

    private static Secret only(Secret source, Set<String> names) {
        Map<String, String> entries = new TreeMap<>(source.getData());
        entries.keySet().retainAll(names);
        return secret(OPAQUE, entries);
    }

    private static Secret secret(String type, Map<String, String> entries) {
        return new SecretBuilder().withType(type).withData(entries).build();
    }

    private static boolean isJsonObject(String text) {
        try {
            return JSON.readTree(text).isObject();
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
