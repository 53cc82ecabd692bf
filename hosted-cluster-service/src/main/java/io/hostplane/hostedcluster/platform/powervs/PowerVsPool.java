package io.hostplane.hostedcluster.platform.powervs;

import static io.hostplane.hostedcluster.hypershift.go.GoStruct.struct;

import io.hostplane.api.v1beta1.machine.PowerVsMachines;
import io.hostplane.api.v1beta1.platform.PowerVsPlatform;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.hypershift.go.GoStruct;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.platform.spi.CoreOsStream;
import io.hostplane.hostedcluster.platform.spi.MachineKinds;
import io.hostplane.hostedcluster.platform.spi.PoolPlatform;
import io.hostplane.hostedcluster.platform.spi.Templates;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.Identities;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.util.StringUtils;

/** Instances of IBM Power Virtual Server. */
public final class PowerVsPool extends PoolPlatform {
    private static final String POWER = "ppc64le";

    /** The object storage that is nearest to each region. */
    private static final Map<String, String> STORAGE_REGIONS = Map.of(
            "eu-de", "eu-de", "lon", "eu-gb", "osa", "jp-osa", "syd", "au-syd", "sao", "br-sao", "tor", "ca-tor", "tok",
            "jp-tok", "us-east", "us-east");

    public PowerVsPool(PoolInput input) {
        super(input, "PowerVS", List.of(POWER));
    }

    /** The API server defaults {@code spec.arch} to amd64, and the field is immutable, so amd64 is read as ppc64le. */
    @Override
    protected String architecture() {
        return super.architecture().equals("amd64") ? POWER : super.architecture();
    }

    @Override
    protected void checkSettings() {
        cluster();
        PowerVsPlatform.Resource image = pool().image();
        if (image != null && image.id() == null && image.name() == null) {
            throw Problem.invalid("spec.platform.powervs.image is empty. Give it an id or a name, or remove it.");
        }
    }

    @Override
    public Optional<String> image() {
        PowerVsPlatform.Resource named = pool().image();
        return named == null
                ? Optional.of(importedName())
                : Optional.ofNullable(named.id()).or(() -> Optional.ofNullable(named.name()));
    }

    @Override
    public List<ExternalResource> objects() {
        PowerVsMachines pool = pool();
        PowerVsPlatform.Resource named = pool.image();
        GoStruct machine = struct("serviceInstanceID", cluster().serviceInstanceID());
        if (named == null) {
            machine.with("imageRef", struct("name", importedName()));
        } else {
            machine.with("image", reference(named));
        }
        machine.unlessEmpty("systemType", pool.systemType())
                .with("processorType", StringUtils.capitalize(pool.processorType()))
                .with("processors", pool.processors().getValue())
                .unlessEmpty("memoryGiB", pool.memoryGiB())
                .with("network", reference(cluster().subnet()));
        ExternalResource template =
                Templates.of(new MachineKinds.IbmPowerVsMachineTemplate(), input, struct("spec", machine));
        return named == null ? List.of(imported(), template) : List.of(template);
    }

    private ExternalResource imported() {
        ExternalResource image = new MachineKinds.IbmPowerVsImage();
        image.start(input.metadata(importedName())
                        .addToAnnotations("cluster.x-k8s.io/cluster-name", Identities.infraId(input.cluster()))
                        .build())
                .put("clusterName", input.cluster().getMetadata().getName())
                .put("serviceInstanceID", cluster().serviceInstanceID())
                .put("bucket", listed("bucket"))
                .put("object", listed("object"))
                .put("region", storageRegion())
                .put("storageType", pool().storageType())
                .put("deletePolicy", pool().imageDeletePolicy());
        return image;
    }

    private String importedName() {
        return listed("release").replace('.', '-');
    }

    private String listed(String field) {
        return CoreOsStream.of(input, POWER, "spec.platform.powervs.image")
                .require("PowerVS image in " + storageRegion(), "images", "powervs", "regions", storageRegion(), field);
    }

    private String storageRegion() {
        return STORAGE_REGIONS.getOrDefault(cluster().region(), "us-south");
    }

    private static GoStruct reference(PowerVsPlatform.Resource resource) {
        return struct("id", resource.id()).with("name", resource.name());
    }

    private PowerVsMachines pool() {
        return ofPool(input.spec().platform().powervs());
    }

    private PowerVsPlatform cluster() {
        return ofCluster(input.cluster().getSpec().platform().powervs());
    }
}
