package io.hostplane.api.v1beta1;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Model;
import io.hostplane.api.v1beta1.reference.NameReference;
import org.jspecify.annotations.Nullable;

@Model("How Secrets are encrypted in etcd.")
public record SecretEncryption(
        @Doc("The kind of encryption.") Type type,
        @Nullable AesCbc aescbc,
        @Nullable Kms kms) {

    /** The kind of encryption. */
    public enum Type {
        @JsonProperty("kms")
        KMS,
        @JsonProperty("aescbc")
        AESCBC
    }

    @Model("AES-CBC keys that you hold, for type aescbc.")
    public record AesCbc(
            @Doc("A Secret whose entry 'key' encrypts new data: 16, 24 or 32 bytes.")
            NameReference activeKey,

            @Doc("A Secret whose entry 'key' only decrypts.") @Nullable
            NameReference backupKey) {}
}
