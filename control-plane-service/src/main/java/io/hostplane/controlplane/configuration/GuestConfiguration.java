package io.hostplane.controlplane.configuration;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.api.value.Host;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * All that a user may change in how the components behave.
 *
 * @param dnsName a further name of the API server
 * @param authentication the API server's file of OIDC providers
 * @param trustBundle the CAs that the API server trusts besides the system's
 * @param additions by component
 */
public record GuestConfiguration(
        Optional<Audit> audit,
        List<NamedCertificate> namedCertificates,
        Optional<Host> dnsName,
        Optional<ConfigFile> authentication,
        TlsPolicy tls,
        SortedMap<String, Boolean> featureGates,
        Optional<ConfigFile> trustBundle,
        Optional<OutboundProxy> proxy,
        Map<String, Additions> additions) {

    /** Throws a {@link Problem} that names the field which is wrong. */
    public static GuestConfiguration of(
            HostedControlPlane controlPlane,
            KubernetesVersion version,
            Provided provided,
            List<? extends Configurable> components) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        return new GuestConfiguration(
                Audit.of(spec, provided),
                NamedCertificate.all(spec, provided),
                Fields.text(spec.kubeAPIServerDNSName()).map(GuestConfiguration::dnsName),
                OidcProviders.file(spec, version, provided),
                TlsPolicy.of(spec),
                FeatureGates.of(spec),
                TrustBundle.file(spec, provided),
                OutboundProxy.of(spec),
                ControlPlaneOptions.of(controlPlane)
                        .components()
                        .map(name -> provided.configMap("the annotation " + ControlPlaneOptions.COMPONENTS, name))
                        .map(source -> ComponentsFile.read(source, components))
                        .orElse(Map.of()));
    }

    /** The Secrets that {@link #of} must be given. */
    public static Stream<String> secretNames(HostedControlPlane controlPlane) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        return Stream.concat(NameReference.nameOf(spec.auditWebhook()).stream(), NamedCertificate.secretNames(spec));
    }

    /** The ConfigMaps that {@link #of} must be given. */
    public static Stream<String> configMapNames(HostedControlPlane controlPlane) {
        HostedControlPlaneSpec spec = controlPlane.getSpec();
        return Stream.of(
                        OidcProviders.configMapNames(spec),
                        TrustBundle.sources(spec).values().stream(),
                        ControlPlaneOptions.of(controlPlane).components().stream())
                .flatMap(Function.identity());
    }

    /** The fields that take effect in this spec, without {@code spec.}. Some do only beside another. */
    public static List<String> appliedFields(HostedControlPlaneSpec spec) {
        return Stream.of(
                        Stream.of(
                                "auditWebhook",
                                "additionalTrustBundle",
                                "kubeAPIServerDNSName",
                                "configuration.apiServer.audit",
                                "configuration.apiServer.servingCerts",
                                "configuration.proxy.trustedCA"),
                        OidcProviders.appliedFields(spec),
                        TlsPolicy.appliedFields(spec),
                        FeatureGates.appliedFields(spec),
                        OutboundProxy.appliedFields(spec))
                .flatMap(Function.identity())
                .toList();
    }

    /** The fields without effect that lie in the items of an applied list. */
    public static Stream<String> ignoredWithinLists(HostedControlPlaneSpec spec) {
        return OidcProviders.ignoredFields(spec);
    }

    public Additions additionsTo(String component) {
        return additions.getOrDefault(component, Additions.NONE);
    }

    /** What a client of {@link #dnsName} must trust besides the cluster's CA, as PEM. */
    public String authoritiesOfDnsName() {
        return namedCertificates.stream()
                .filter(named ->
                        dnsName.map(Host::toString).filter(named::serves).isPresent())
                .map(NamedCertificate::authorities)
                .collect(joining());
    }

    /** The entries of each Secret that holds its files. */
    public Map<String, Map<String, String>> filesBySecret() {
        Map<String, Map<String, String>> secrets = new TreeMap<>();
        Stream.of(
                        audit.stream().flatMap(Audit::files),
                        namedCertificates.stream().flatMap(named -> Stream.of(named.chain(), named.key())),
                        authentication.stream(),
                        trustBundle.stream(),
                        additions.values().stream().flatMap(added -> added.files().stream()))
                .flatMap(Function.identity())
                .forEach(file -> secrets.computeIfAbsent(file.secret(), unused -> new TreeMap<>())
                        .put(file.entry(), file.content()));
        return secrets;
    }

    private static Host dnsName(String text) {
        return Host.parse(text)
                .orElseThrow(() ->
                        Problem.invalid("spec.kubeAPIServerDNSName (%s) is no DNS name. Write it like api.example.com."
                                .formatted(text)));
    }
}
