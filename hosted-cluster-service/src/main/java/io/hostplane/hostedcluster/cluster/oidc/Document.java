package io.hostplane.hostedcluster.cluster.oidc;

import java.util.List;
import java.util.Map;

/** A JSON object, and its key in the bucket. */
record Document(String key, Map<String, Object> content) {
    private static final String DISCOVERY_PATH = "/.well-known/openid-configuration";
    private static final String KEY_SET_PATH = "/openid/v1/jwks";

    /** Returns a cluster's documents in the order of their upload, so that the key set exists before anything points at it. */
    static List<Document> of(String infraId, String issuer, List<JsonWebKey> keys) {
        List<String> algorithms =
                keys.stream().map(JsonWebKey::algorithm).distinct().sorted().toList();
        Map<String, Object> keySet =
                Map.of("keys", keys.stream().map(JsonWebKey::members).distinct().toList());
        Map<String, Object> discovery = Map.ofEntries(
                Map.entry("issuer", issuer),
                Map.entry("jwks_uri", issuer.replaceFirst("/$", "") + KEY_SET_PATH),
                Map.entry("response_types_supported", List.of("id_token")),
                Map.entry("subject_types_supported", List.of("public")),
                Map.entry("id_token_signing_alg_values_supported", algorithms));
        return List.of(new Document(infraId + KEY_SET_PATH, keySet), new Document(infraId + DISCOVERY_PATH, discovery));
    }

    /** The keys of a cluster's documents, in the order of their deletion. */
    static List<String> keys(String infraId) {
        return List.of(infraId + DISCOVERY_PATH, infraId + KEY_SET_PATH);
    }
}
