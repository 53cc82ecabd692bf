package io.hostplane.controlplane.spec;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.api.value.Networks;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.configuration.Configurable;
import io.hostplane.controlplane.configuration.GuestConfiguration;
import io.hostplane.controlplane.configuration.Provided;
import io.hostplane.controlplane.datastore.Datastore;
import io.hostplane.support.spec.Specs;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that the components need to know of a HostedControlPlane.
 *
 * @param signingKeySecret the Secret with the user's own service-account signing key
 * @param encryptionKeySecrets the Secrets with the AES-CBC keys, the active one first; none for the cluster's own
 */
public record Settings(
        HostedControlPlane controlPlane,
        KubernetesVersion version,
        Networks networks,
        String issuerUrl,
        ServicePublishing.Strategy publishing,
        Optional<String> signingKeySecret,
        List<String> encryptionKeySecrets,
        Datastore datastore,
        ControlPlaneOptions options,
        GuestConfiguration configuration,
        RolloutTarget target,
        Safeguards safeguards) {
    private static final String DEFAULT_ISSUER = "https://kubernetes.default.svc";

    /**
     * Throws a {@link Problem} for a spec that must not be run.
     *
     * @param components the components to which {@code hostplane.io/components} may add settings
     */
    public static Settings of(
            HostedControlPlane controlPlane,
            Provided provided,
            RolloutTarget target,
            List<? extends Configurable> components) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        KubernetesVersion version = Specs.version(target.release());
        refuseWhatCannotBeIgnored(spec);
        return new Settings(
                controlPlane,
                version,
                Specs.networks(spec.networking()),
                spec.issuerURL(),
                Specs.apiServerPublishing(spec.services()),
                NameReference.nameOf(spec.serviceAccountSigningKey()),
                encryptionKeySecrets(spec),
                validDatastore(controlPlane),
                ControlPlaneOptions.of(controlPlane),
                GuestConfiguration.of(controlPlane, version, provided, components),
                target,
                Safeguards.ALL);
    }

    /** Throws a {@link Problem} for a kind of encryption that is not supported. */
    public static List<String> encryptionKeySecrets(HostedControlPlaneSpec spec) {
        return Specs.aesCbc(spec.secretEncryption()).stream()
                .flatMap(keys -> Stream.concat(
                        NameReference.nameOf(keys.activeKey()).stream(),
                        NameReference.nameOf(keys.backupKey()).stream()))
                .toList();
    }

    /** Returns these settings with the safeguards that the cluster really has. An older cluster may lack some. */
    public Settings with(Safeguards others) {
        return new Settings(
                controlPlane,
                version,
                networks,
                issuerUrl,
                publishing,
                signingKeySecret,
                encryptionKeySecrets,
                datastore,
                options,
                configuration,
                target,
                others);
    }

    public String name() {
        return controlPlane.getMetadata().getName();
    }

    public String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }

    public boolean encrypts() {
        return safeguards.encrypts() || !encryptionKeySecrets.isEmpty();
    }

    /** The Secrets that the spec names, and that components read. */
    public Stream<String> providedSecrets() {
        return Stream.of(signingKeySecret.stream(), encryptionKeySecrets.stream(), datastore.providedSecrets().stream())
                .flatMap(names -> names);
    }

    /** Whether tokens are meant for verifiers outside the cluster. OpenID Connect requires those to support only RS256. */
    public boolean hasExternalIssuer() {
        return !issuerUrl.equals(DEFAULT_ISSUER);
    }

    private static Datastore validDatastore(HostedControlPlane controlPlane) {
        Datastore datastore = Datastore.of(controlPlane);
        datastore.validate();
        return datastore;
    }

    /** Refuses the fields that cannot be ignored, because the cluster would protect data less than the user expects. */
    private static void refuseWhatCannotBeIgnored(HostedControlPlaneSpec spec) {
        if (Boolean.TRUE.equals(spec.fips())) {
            throw Problem.unsupported(
                    "spec.fips is true, but Kubernetes' own builds are not FIPS-validated. Remove the field.");
        }
    }
}
