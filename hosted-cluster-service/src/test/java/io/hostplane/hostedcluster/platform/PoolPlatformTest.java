package io.hostplane.hostedcluster.platform;

import static io.hostplane.hostedcluster.platform.TemplatesTest.given;
import static io.hostplane.hostedcluster.platform.TemplatesTest.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.status.Problem;
import io.hostplane.common.tenant.TenantProperties;
import io.hostplane.hostedcluster.platform.aws.InstanceMetadata;
import io.hostplane.hostedcluster.platform.kubevirt.VirtualMachinePrivileges;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.support.registry.BootImages;
import io.hostplane.support.registry.ReleaseImage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoolPlatformTest {
    private static final String AWS = "AWS with the least settings";
    private static final String KUBEVIRT = "KubeVirt with the defaults";

    @ParameterizedTest
    @ValueSource(strings = {"None", "IBMCloud"})
    void theUserBringsTheMachinesOf(String type) throws IOException {
        PoolPlatform platform = given(AWS)
                .spec("platform: {type: %s, aws: null}".formatted(type))
                .platform();
        platform.check();

        assertThat(platform.makesMachines()).isFalse();
        assertThat(platform.objects()).isEmpty();
        assertThat(platform.image()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
AWS with the least settings | aws: null | spec.platform.aws is missing
AWS with the least settings | agent: {} | spec.platform.agent has no effect
AWS with the least settings | {type: Agent, aws: null} | not the platform of HostedCluster clusters/demo
AWS for the Kubernetes flavour | aws: {imageType: Windows} | imageType is Windows
KubeVirt with the defaults | kubevirt: {rootVolume: {cacheStrategy: {type: PVC}}} | cacheStrategy.type is PVC
KubeVirt with the defaults | kubevirt: {rootVolume: {persistent: null}} | rootVolume.persistent is missing
KubeVirt with the defaults | kubevirt: {attachDefaultNetwork: false} | without a network
KubeVirt with the defaults | kubevirt: {hostDevices: [{deviceName: a, count: 2147483647}]} | at most 256
PowerVS with the release's image | powervs: {image: {}} | powervs.image is empty
""", quoteCharacter = '`')
    void wrongSettingsAreRefusedByName(String what, String patch, String complaint) throws IOException {
        PoolPlatform platform = given(what).spec("platform:\n  " + patch).platform();

        assertThatThrownBy(platform::check).isInstanceOf(Problem.class).hasMessageContaining(complaint);
    }

    @Test
    void theArchitectureMustBeThePlatformsAndBothReleases() throws IOException {
        assertThatThrownBy(given(AWS).spec("arch: ppc64le").platform()::checkArchitecture)
                .hasMessageContaining("amd64 or arm64");
        assertThatThrownBy(given(AWS)
                        .spec("arch: arm64")
                        .release("4.20.0", "amd64")
                        .platform()::checkArchitecture)
                .hasMessageContaining("spec.release.image is built for amd64");
        assertThatThrownBy(given(AWS).cluster("status: {payloadArch: ARM64}").platform()::checkArchitecture)
                .hasMessageContaining("clusters/demo is built for arm64");
        given(AWS)
                .spec("arch: arm64")
                .cluster("status: {payloadArch: Multi}")
                .platform()
                .checkArchitecture();
        given(AWS).cluster("status: {payloadArch: AMD64}").platform().checkArchitecture();
    }

    @Test
    void aMissingImageNamesTheFieldThatCanGiveOne() throws IOException {
        assertThatThrownBy(given(AWS).kubernetes().platform()::image)
                .hasMessageContaining("spec.platform.aws.ami is missing");
        assertThatThrownBy(given(KUBEVIRT).kubernetes().platform()::image)
                .hasMessageContaining("diskImage.containerDiskImage is missing");
        assertThatThrownBy(given(AWS)
                        .clusterSpec("platform: {aws: {region: eu-west-1}}")
                        .platform()::image)
                .hasMessageContainingAll("no AMI in eu-west-1", "spec.platform.aws.ami");
    }

    @Test
    void ofSeveralStreamsTheImageIsRhel9s() throws IOException {
        String stream = GivenPool.resource("platform/stream.json");
        String other = stream.replace("ami-linux", "ami-ten");
        BootImages images = new BootImages(Optional.of(other), Map.of("rhel-9", stream, "rhel-10", other));

        assertThat(given(AWS)
                        .release(new ReleaseImage("5.0.0", "sha256:0", Map.of(), Set.of(), Map.of(), images))
                        .platform()
                        .image())
                .contains("ami-linux");
    }

    @Test
    void azureTakesTheGenerationThatThePoolAsksFor() throws IOException {
        GivenPool given = given("Azure with the release's image")
                .spec("platform: {azure: {image: {azureMarketplace: {imageGeneration: Gen1}}}}");

        assertThat(given.platform().image()).contains("maker:coreos:first:9.6.1");
    }

    @Test
    void powerVsImportsTheReleasesImageFirst() throws IOException {
        ExternalResource image =
                given("PowerVS with the release's image").platform().objects().get(0);

        assertThat(image.getKind()).isEqualTo("IBMPowerVSImage");
        assertThat(image.getMetadata().getName()).isEqualTo("9-6-1");
        assertThat(Stream.of("bucket", "object", "region")
                        .map(field -> image.spec().path(field).asText()))
                .containsExactly("images", "disk.ova.gz", "eu-gb");
    }

    @Test
    void awsWaitsForTheDefaultSecurityGroup() throws IOException {
        PoolPlatform platform = given(AWS).cluster("status: null").platform();

        assertThat(platform.verdicts())
                .anyMatch(verdict -> verdict.type().equals("AWSSecurityGroupAvailable")
                        && verdict.status().equals("False"));
        assertThatThrownBy(platform::objects).isInstanceOf(Problem.class).hasMessageContaining("security group");
    }

    @Test
    void aReservationNeedsACluster419() throws IOException {
        GivenPool given = given("AWS with Windows on reserved capacity")
                .cluster("status: {version: {desired: {version: 4.18.9}}}");

        assertThatThrownBy(given.platform()::check).hasMessageContaining("4.19 or later");
    }

    @Test
    void aPoolOverridesOnlyTheTagsThatTheClusterOpensAndKeepsItsMachines() throws IOException {
        GivenPool given = given(AWS)
                .clusterSpec(
                        "platform: {aws: {resourceTags: [{key: open, value: a, overridePolicy: Allow}, {key: shut, value: a}]}}")
                .spec("platform: {aws: {resourceTags: [{key: open, value: b}, {key: shut, value: b}]}}");

        assertThat(template(given).spec().at("/template/spec/additionalTags").toString())
                .contains("\"open\":\"b\"", "\"shut\":\"a\"");
        assertThat(given.platform().verdicts())
                .anyMatch(verdict -> verdict.reason().equals("TagConflictDetected")
                        && verdict.message().contains("for: shut."));
        assertThat(template(given).getMetadata().getName())
                .isEqualTo(template(given(AWS)).getMetadata().getName());
    }

    @Test
    void spotMachinesAreMarked() throws IOException {
        PoolPlatform spot = given("AWS spot instances with all settings").platform();

        assertThat(spot.isInterruptible()).isTrue();
        assertThat(spot.machineLabels())
                .containsOnlyKeys(
                        "hypershift.openshift.io/interruptible-instance",
                        "managed.hypershift.openshift.io.hypershift.openshift.io/nodepool-globalps-enabled");
        assertThat(given(AWS).platform().isInterruptible()).isFalse();
        assertThat(given("AWS for the Kubernetes flavour").platform().machineLabels())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "nonsense",
                "{}",
                "[1]",
                "[{\"op\": \"remove\", \"path\": \"/absent/field\"}]",
                "[{\"op\": \"add\", \"path\": \"no slash\", \"value\": 1}]"
            })
    void aBadPatchNamesItsAnnotation(String patch) throws IOException {
        assertThatThrownBy(given(KUBEVIRT)
                        .annotated("kubevirt-vm-jsonpatch", patch)
                        .platform()::objects)
                .isInstanceOf(Problem.class)
                .hasMessageContaining("kubevirt-vm-jsonpatch of HostedCluster clusters/demo");
    }

    @Test
    void aKubernetesPoolCannotPatchItsWayIntoAnotherNamespace() throws IOException {
        assertThatThrownBy(given(KUBEVIRT)
                        .kubernetes()
                        .spec("platform: {kubevirt: {rootVolume: {diskImage: {containerDiskImage: flatcar}}}}")
                        .annotated(
                                "kubevirt-vm-jsonpatch",
                                "[{\"op\": \"add\", \"path\": \"/metadata/namespace\", \"value\": \"other\"}]")
                        .platform()::objects)
                .hasMessageContaining("for OpenShift clusters alone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tolerations       | [{"key": "vms"}] | the taint vms
            priorityClassName | "gold"           | the PriorityClass gold
            """)
    void aPatchGivesAMachineOnlyWhatIsAllowedOrWhatItHas(String field, String value, String words) throws IOException {
        GivenPool pool = given(KUBEVIRT)
                .annotated(
                        "kubevirt-vm-jsonpatch",
                        "[{\"op\": \"add\", \"path\": \"/spec/template/spec/%s\", \"value\": %s}]"
                                .formatted(field, value));
        HostedCluster cluster = pool.input().cluster();
        var wanted = pool.platform().objects();
        List<String> none = List.of();
        TenantProperties strict = new TenantProperties(none, none, none, false, none, none, none);

        assertThatThrownBy(() -> VirtualMachinePrivileges.require(
                        cluster, wanted, given(KUBEVIRT).platform().objects(), strict))
                .hasMessageContaining(words);
        assertThatCode(() -> {
                    VirtualMachinePrivileges.require(cluster, wanted, wanted, strict);
                    VirtualMachinePrivileges.require(
                            cluster,
                            wanted,
                            List.of(),
                            new TenantProperties(none, List.of("gold"), List.of("vms"), false, none, none, none));
                })
                .doesNotThrowAnyException();
    }

    @Test
    void aPatchCannotGrowWithoutBounds() throws IOException {
        String doubling = IntStream.range(0, 60)
                .mapToObj("{\"op\": \"copy\", \"from\": \"/spec\", \"path\": \"/spec/x%d\"}"::formatted)
                .toList()
                .toString();

        assertThatThrownBy(given(KUBEVIRT)
                        .annotated("kubevirt-vm-jsonpatch", doubling)
                        .platform()::objects)
                .hasMessageContaining("Add less");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1Gi", "1e400", "100m"})
    void aSizeMustBeBytes(String size) throws IOException {
        assertThatThrownBy(given(KUBEVIRT)
                        .spec("platform: {kubevirt: {compute: {memory: '%s'}}}".formatted(size))
                        .platform()::objects)
                .isInstanceOf(Problem.class)
                .hasMessageContaining("compute.memory");
    }

    @Test
    void aLongNameIsCutAndKeepsTheHash() throws IOException {
        assertThat(template(given("any Agent").pool("metadata: {name: %s}".formatted("a".repeat(250))))
                        .getMetadata()
                        .getName())
                .hasSize(253)
                .endsWith("-52df983b");
    }

    @ParameterizedTest
    @CsvSource({
        "' Optional', , optional, 2",
        "required, , required, 1",
        ", ' 2', required, 2",
        "optional, 3, optional, 3"
    })
    void aKubernetesPoolOpensItsInstanceMetadataOnlyWhenAskedTo(
            String tokens, String hops, String wantedTokens, int wantedHops) throws IOException {
        GivenPool given = withInstanceMetadata(tokens, hops);
        JsonNode options = template(given).spec().at("/template/spec/instanceMetadataOptions");

        assertThat(options.path("httpTokens").asText()).isEqualTo(wantedTokens);
        assertThat(options.path("httpPutResponseHopLimit").asInt()).isEqualTo(wantedHops);
        // Else a pool that drops the annotation again would pass for one of an earlier release, and stay open.
        assertThat(template(given).getMetadata().getName())
                .isNotEqualTo(earlierName(withInstanceMetadata(null, null)).orElseThrow());
    }

    @Test
    void theEarlierTemplateKeepsItsNameUntilAnotherHopLimitIsAskedFor() throws IOException {
        assertThat(earlierName(withInstanceMetadata(null, null))).contains("workers-c86ae876");
        assertThat(earlierName(withInstanceMetadata("optional", "2"))).contains("workers-c86ae876");
        assertThat(earlierName(withInstanceMetadata(null, "1"))).isEmpty();
        assertThat(earlierName(given(AWS))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "v2, , http-tokens is 'v2'",
        ", 0, hop-limit is '0'",
        ", 65, hop-limit is '65'",
        ", two, hop-limit is 'two'"
    })
    void aWrongInstanceMetadataAnnotationIsNamed(String tokens, String hops, String words) throws IOException {
        assertThatThrownBy(withInstanceMetadata(tokens, hops).platform()::check)
                .isInstanceOf(Problem.class)
                .hasMessageContaining(words);
    }

    private static GivenPool withInstanceMetadata(@Nullable String tokens, @Nullable String hops) throws IOException {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        patch.withObject("/metadata/annotations")
                .put(InstanceMetadata.TOKENS, tokens)
                .put(InstanceMetadata.HOP_LIMIT, hops);
        return given("AWS for the Kubernetes flavour").pool(patch.toString());
    }

    private static Optional<String> earlierName(GivenPool given) {
        return given.platform()
                .earlierTemplate()
                .map(it -> it.template().getMetadata().getName());
    }
}
