package io.hostplane.controlplane.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.GuestOptions;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.Fixtures;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            fips: true                                                      | spec.fips
            etcd: {unmanaged: {endpoint: 'https://etcd:2379/x'}}            | spec.etcd.unmanaged.endpoint
            {clusterID: ../other, etcd: {unmanaged: {endpoint: x}}}         | spec.clusterID
            services: []                                                    | 0 entries for APIServer
            """)
    void refusesWhatItWouldBeUnsafeToIgnore(String specPatch, String message) {
        assertThatThrownBy(() -> Fixtures.settings(Fixtures.controlPlane(specPatch)))
                .isInstanceOf(Problem.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            platform: {type: AWS, aws: {region: eu-west-1}}                                     |
            {sshKey: {name: a}, imageContentSources: [{source: a.test, mirrors: [b.test]}]}     |
            {pausedUntil: 'true', kubeAPIServerDNSName: a.test, auditWebhook: {name: a}}        |
            configuration: {apiServer: {audit: {profile: None}, clientCA: {name: a}}}           | apiServer.clientCA
            configuration: {apiServer: {tlsSecurityProfile: {type: Old, custom: {ciphers: [a]}}}} | apiServer.tlsSecurityProfile.custom
            configuration: {proxy: {httpProxy: a, noProxy: b, readinessEndpoints: [c]}}         | proxy.readinessEndpoints
            configuration: {featureGate: {featureSet: TechPreviewNoUpgrade}}                    | featureGate
            configuration: {featureGate: {featureSet: CustomNoUpgrade}, ingress: {domain: a}}   | ingress
            configuration: {authentication: {type: None, oidcProviders: [{name: a}]}}           | authentication.oidcProviders
            configuration: {authentication: {type: IntegratedOAuth}}                            | authentication.type
            configuration: {authentication: {type: OIDC, oidcProviders: [{oidcClients: [{}]}]}} | authentication.oidcProviders[0].oidcClients
            """)
    void namesExactlyThePartsOfTheConfigurationThatHaveNoEffect(String specPatch, String ignored) {
        assertThat(IgnoredFields.of(Fixtures.controlPlane(specPatch), Set.of()))
                .isEqualTo(ignored == null ? List.of() : List.of("spec.configuration." + ignored));
    }

    @Test
    void namesEveryFieldThatHasNoEffectAndNoDefault() {
        HostedControlPlane controlPlane = Fixtures.controlPlane("""
                controllerAvailabilityPolicy: HighlyAvailable
                networking: {networkType: Calico, apiServer: {allowedCIDRBlocks: [10.0.0.0/8]}}
                sshKey: {name: mine}
                channel: stable
                configuration: {proxy: {noProxy: x}}
                fips: false
                """);

        assertThat(IgnoredFields.of(Fixtures.controlPlane("{}"), Set.of())).isEmpty();
        assertThat(IgnoredFields.of(controlPlane, Set.of()))
                .containsExactly(
                        "spec.channel",
                        "spec.configuration.proxy.noProxy",
                        "spec.controllerAvailabilityPolicy",
                        "spec.networking.apiServer",
                        "spec.networking.networkType");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {type: AWS, aws: {region: a, endpointAccess: Public, multiArch: false, rolesRef: {storageARN: a}}} |
            {type: AWS, aws: {resourceTags: [{key: a, value: b}], cloudProviderConfig: {vpc: a}}}              |
            {type: AWS, aws: {cloudProviderConfig: {vpc: a, zone: b}}}                                         | aws.cloudProviderConfig.zone
            {type: AWS, aws: {serviceEndpoints: [{name: ec2, url: 'https://ec2.test'}]}}                       | aws.serviceEndpoints
            {type: KubeVirt, kubevirt: {generateID: a, credentials: {infraNamespace: b}}}                      |
            {type: KubeVirt, kubevirt: {baseDomainPassthrough: true}}                                          | kubevirt.baseDomainPassthrough
            """)
    void namesThePlatformsFieldsThatOnlyOpenShiftActsOn(String platform, String ignored) {
        assertThat(IgnoredFields.of(Fixtures.controlPlane("platform: " + platform), Set.of()))
                .isEqualTo(ignored == null ? List.of() : List.of("spec.platform." + ignored));
    }

    @Test
    void theAddOnsAvailabilityHasAnEffectWhileThereIsCoreDns() {
        HostedControlPlane controlPlane = Fixtures.controlPlane("infrastructureAvailabilityPolicy: HighlyAvailable");
        assertThat(IgnoredFields.of(controlPlane, Set.of())).isEmpty();

        controlPlane.getMetadata().setAnnotations(Map.of(GuestOptions.CORE_DNS, "false"));

        assertThat(IgnoredFields.of(controlPlane, Set.of())).containsExactly("spec.infrastructureAvailabilityPolicy");
    }
}
