package io.hostplane.api.v1beta1.configuration;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.hostplane.api.schema.Default;
import io.hostplane.api.schema.Doc;
import io.hostplane.api.schema.Length;
import io.hostplane.api.schema.Model;
import io.hostplane.api.schema.OneOf;
import io.hostplane.api.schema.Size;
import io.hostplane.api.schema.Unique;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Model("Settings of the API servers.")
public record ApiServerConfig(
        @Default("{\"profile\":\"Default\"}") @Nullable Audit audit,
        @Nullable ServingCerts servingCerts,

        @Doc("A ConfigMap whose entry 'ca-bundle.crt' holds more CAs of client certificates.") @Nullable
        ConfigReference clientCA,

        @Doc("Regular expressions of more origins that browsers may call from.") @Nullable
        List<String> additionalCORSAllowedOrigins,

        @Nullable Encryption encryption,
        @Nullable TlsProfile tlsSecurityProfile) {

    @Model("What the audit log records.")
    public record Audit(
            @Doc("The detail for requests that no rule matches.") @Default("Default")
            AuditProfile profile,

            @Doc("The detail by group; the first match counts.") @Unique(by = "group") @Nullable
            List<AuditRule> customRules) {}

    @Model("The detail for one group of users.")
    public record AuditRule(
            @Doc("The group.") @Length(min = 1) String group,
            @Doc("The detail.") AuditProfile profile) {}

    /** How much of a request is recorded. */
    public enum AuditProfile {
        @JsonProperty("Default")
        DEFAULT,
        @JsonProperty("WriteRequestBodies")
        WRITE_REQUEST_BODIES,
        @JsonProperty("AllRequestBodies")
        ALL_REQUEST_BODIES,
        @JsonProperty("None")
        NONE
    }

    @Model("Serving certificates of yours.")
    public record ServingCerts(
            @Doc("Certificates, chosen by the name that a client asks for.") @Size(max = 32) @Nullable
            List<NamedCertificate> namedCertificates) {}

    @Model("A certificate for certain names.")
    public record NamedCertificate(
            @Doc("The DNS names, wildcards too; by default the certificate's own.") @Size(max = 64) @Nullable
            List<String> names,

            @Doc("A Secret with the entries 'tls.crt' and 'tls.key'.") @Nullable
            ConfigReference servingCertificate) {}

    @Model("OpenShift's own setting for encryption at rest. See spec.secretEncryption.")
    public record Encryption(
            @Doc("The cipher.") @OneOf({"", "identity", "aescbc", "aesgcm"}) @Nullable
            String type) {}
}
