package io.hostplane.hostedcluster.platform.azure;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;
import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.v1beta1.machine.AzureMachines;
import io.hostplane.api.v1beta1.platform.AzurePlatform;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.spi.CoreOsStream;
import io.hostplane.hostedcluster.platform.spi.MachineKinds;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.platform.spi.Templates;
import io.hostplane.hostedcluster.resource.ExternalResource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Azure's virtual machines. */
public final class AzurePool extends PoolPlatform {
    /**
     * Azure makes no machine without a public key, though the cluster's own arrives by Ignition. This placeholder is
     * HyperShift's, as it is part of the template's name.
     */
    private static final String PLACEHOLDER_KEY =
            "c3NoLXJzYSBBQUFBQjNOemFDMXljMkVBQUFBREFRQUJBQUFCQVFDTGFjOTR4dUE4QjkyMEtjejhKNjhUdmZCRjQyR2UwUllX"
                    + "SUx3Lzd6dDhUQlU5ell5Q0Q2K0ZlekFwWndLRjB1V3luMGVBQmlBWVdIV0tKbENxS0VIT2hOQmV2Mkx3S0dnZHFqM0dvcHV2"
                    + "N3RpZFVqSVpqYi9DVWtjQVRZUWhMWkxVTCs3eWkzRThKNHdhYkxEMWVNS1p1U3ZmMUsxT0RwVUFXYTkwbWVmR0FBOVdIVEhM"
                    + "cnF1UUpWdC9JT0JKN1ROZFNwMDVuM0Ywa29xZlE2empwRlFYMk8zaWJUc29yR3ZEekdhYS9yUENxQWhTSjRJaEhnMDNVb3FB"
                    + "bVlraW51NTFvVEcxRlRXaTh2b00vRVJ4TlduamNUSElET1JmYmo2bFVyZ3Zkci9MZGtqc2dFcENiNEMxUS9IbW5MRHVpTEdP"
                    + "M2tNZ2cyOHFzZ0ZmTHloUjl3ay8K";

    public AzurePool(PoolInput input) {
        super(input, "Azure", List.of("amd64", "arm64"));
    }

    @Override
    protected void checkSettings() {
        pool();
    }

    @Override
    public Optional<String> image() {
        return Optional.ofNullable(pool().image().imageID())
                .or(() -> Optional.of(listing().urn()));
    }

    @Override
    public Map<String, String> machineLabels() {
        return GLOBAL_PULL_SECRET;
    }

    @Override
    public List<ExternalResource> objects() {
        AzureMachines pool = pool();
        GoStruct machine = struct("vmSize", pool.vmSize())
                .unlessEmpty("failureDomain", pool.availabilityZone())
                .with("image", bootImage());
        registryIdentity()
                .ifPresent(identity -> machine.with("identity", "UserAssigned")
                        .with("userAssignedIdentities", List.of(struct("providerID", "azure://" + identity))));
        machine.with("osDisk", disk(pool.osDisk()))
                .with("sshPublicKey", PLACEHOLDER_KEY)
                .with(
                        "diagnostics",
                        Optional.ofNullable(pool.diagnostics())
                                .map(AzurePool::diagnostics)
                                .orElse(null))
                .withIf("Enabled".equals(pool.encryptionAtHost()), "securityProfile", struct("encryptionAtHost", true))
                .with(
                        "networkInterfaces",
                        List.of(struct(
                                "subnetName",
                                pool.subnetID().substring(pool.subnetID().lastIndexOf('/') + 1))));
        return List.of(Templates.of(
                new MachineKinds.AzureMachineTemplate(),
                input,
                struct("metadata", struct()).with("spec", machine)));
    }

    private GoStruct bootImage() {
        String own = pool().image().imageID();
        if (own != null) {
            return struct("id", own);
        }
        Listing listing = listing();
        return struct(
                "marketplace",
                struct("publisher", listing.publisher())
                        .with("offer", listing.offer())
                        .with("sku", listing.sku())
                        .with("version", listing.version())
                        .with("thirdPartyImage", false));
    }

    private Listing listing() {
        AzureMachines.Marketplace named = pool().image().azureMarketplace();
        if (named != null
                && named.publisher() != null
                && named.offer() != null
                && named.sku() != null
                && named.version() != null) {
            return new Listing(named.publisher(), named.offer(), named.sku(), named.version());
        }
        String generation = Optional.ofNullable(named)
                .map(AzureMachines.Marketplace::imageGeneration)
                .orElse("Gen2");
        CoreOsStream stream = CoreOsStream.of(input, architecture(), "spec.platform.azure.image");
        UnaryOperator<String> listed = field -> stream.require(
                generation + " marketplace image",
                "rhel-coreos-extensions",
                "marketplace",
                "azure",
                "no-purchase-plan",
                "hyperV" + generation,
                field);
        return new Listing(
                listed.apply("publisher"), listed.apply("offer"), listed.apply("sku"), listed.apply("version"));
    }

    private static GoStruct disk(AzureMachines.Disk disk) {
        boolean ephemeral = "Ephemeral".equals(disk.persistence());
        GoStruct managed = struct().unlessEmpty("storageAccountType", disk.diskStorageAccountType())
                .withIf(disk.encryptionSetID() != null, "diskEncryptionSet", struct("id", disk.encryptionSetID()));
        return struct("osType", "")
                .with("diskSizeGB", requireNonNullElse(disk.sizeGiB(), 0))
                .with("managedDisk", managed)
                .withIf(ephemeral, "diffDiskSettings", struct("option", "Local"))
                .withIf(ephemeral, "cachingType", "ReadOnly");
    }

    private static GoStruct diagnostics(AzureMachines.Diagnostics diagnostics) {
        GoStruct boot = struct("storageAccountType", diagnostics.storageAccountType());
        Optional.ofNullable(diagnostics.userManaged())
                .ifPresent(
                        account -> boot.with("userManaged", struct("storageAccountURI", account.storageAccountURI())));
        return struct("boot", boot);
    }

    private Optional<String> registryIdentity() {
        return Optional.ofNullable(input.cluster().getSpec().platform().azure())
                .map(AzurePlatform::containerRegistry)
                .map(registry -> registry.credentials().managedIdentity())
                .map(AzurePlatform.RegistryIdentity::resourceID);
    }

    private AzureMachines pool() {
        return ofPool(input.spec().platform().azure());
    }

    private record Listing(String publisher, String offer, String sku, String version) {
        String urn() {
            return String.join(":", publisher, offer, sku, version);
        }
    }
}
