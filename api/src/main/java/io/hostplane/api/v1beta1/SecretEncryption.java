package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.generator.annotation.Required;
import org.jspecify.annotations.Nullable;

/** How a guest's Secrets are encrypted in etcd. */
@Model
public record SecretEncryption(
        @JsonPropertyDescription("The kind of encryption.") @Required
        Type type,

        @JsonPropertyDescription("The keys, for type aescbc.") @Nullable
        AesCbc aescbc,

        @JsonPropertyDescription("The key service, for type kms.") @PreserveUnknownFields @Nullable
        JsonNode kms) {
    /** The kind of encryption. */
    public enum Type {
        @JsonProperty("kms")
        KMS,
        @JsonProperty("aescbc")
        AESCBC
    }
    /** AES-CBC keys that the user holds. */
    @Model
    public record AesCbc(
            @JsonPropertyDescription("A Secret whose entry 'key' encrypts new data: 16, 24 or 32 bytes.") @Required
            NameReference activeKey,

            @JsonPropertyDescription("A Secret whose entry 'key' only decrypts.") @Nullable
            NameReference backupKey) {}
}
