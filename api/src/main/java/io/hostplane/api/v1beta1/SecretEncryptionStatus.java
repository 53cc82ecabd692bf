package io.hostplane.api.v1beta1;

import static io.hostplane.api.schema.Syntax.DNS_SUBDOMAIN;

import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Matches;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Variant;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("The keys that encrypt Secrets, and their rotations.")
@Size(min = 1)
public record SecretEncryptionStatus(
        @Doc("The key that all data is encrypted with.") @Nullable
        Key activeKey,

        @Doc("The key that a rotation is heading for.") @Nullable
        Key targetKey,

        @Doc("Rotations, newest first.") @Size(min = 1, max = 5) @Nullable
        List<Rotation> history) {

    @Model("A key of any provider.")
    public record Key(
            @Doc("Who holds the key.") @OneOf({"Azure", "AWS", "IBMCloud", "AESCBC"})
            String provider,

            @Variant(of = "provider", value = "AESCBC") @Nullable
            AesCbcKey aescbc,

            @Variant(of = "provider", value = "AWS") Kms.@Nullable AwsKey aws,
            @Variant(of = "provider", value = "Azure") Kms.@Nullable AzureKey azure,
            @Variant(of = "provider", value = "IBMCloud") Kms.@Nullable IbmCloudKey ibmCloud) {}

    @Model("A key in a Secret.")
    public record AesCbcKey(
            SecretName secret,

            @Doc("A hash of the key.") @Length(min = 1, max = 64)
            String dataHash) {}

    @Model("The Secret that holds the key.")
    public record SecretName(
            @Doc("Its name.")
            @Length(min = 1, max = 253)
            @Matches(value = "^" + DNS_SUBDOMAIN + "$", message = "must be the name of a Secret")
            String name) {}

    @Model("One change of key.")
    public record Rotation(
            @Doc("The key before.") Fingerprint from,
            @Doc("The key after.") Fingerprint to,

            @Doc("How far it has come.")
            @OneOf({"ReadOnlyDeploy", "WritePromote", "Migrating", "Completed", "Interrupted"})
            String state,

            @Doc("When it began.") Instant startedTime,
            @Doc("When it ended.") @Nullable Instant completionTime) {}

    @Model("Identifies a key.")
    public record Fingerprint(
            @Doc("Who holds the key.") @OneOf({"Azure", "AWS", "IBMCloud", "AESCBC"})
            String provider,

            @Doc("A hash of its identity.") @Length(min = 1, max = 64)
            String fingerprint) {}
}
