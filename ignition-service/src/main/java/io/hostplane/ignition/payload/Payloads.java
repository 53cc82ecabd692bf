package io.hostplane.ignition.payload;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.contract.BootstrapToken;
import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.value.KubernetesMinor;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.management.ManagementSettings;
import io.hostplane.common.release.ReleaseProperties;
import io.hostplane.common.status.Problem;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import io.hostplane.ignitionconfig.InvalidIgnitionException;
import io.hostplane.support.registry.Downloads;
import java.util.function.Supplier;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.stereotype.Component;

/** Builds pools' payloads. */
@Component
@EnableConfigurationProperties(PayloadProperties.class)
public final class Payloads implements AutoCloseable {
    private final PayloadProperties properties;
    private final Downloads downloads;
    private final Checksums checksums;

    public Payloads(PayloadProperties properties, ReleaseProperties network, Supplier<ManagementSettings> management) {
        this.properties = properties;
        downloads = new Downloads(network, management);
        checksums = new Checksums(downloads, properties.timeout());
    }

    /** Throws a {@link Problem}. The first call for a version and architecture waits for two checksums from the mirrors. */
    public Payload build(WorkerConfig config, BootstrapToken token) {
        ObjectNode merged;
        try {
            merged = IgnitionConfigs.merge(Worker.ignition(config, token, programs(config)), config.userConfig());
        } catch (InvalidIgnitionException e) {
            throw Problem.invalid(e.message());
        }
        ContainerdConfig.mergeAppended(merged, config.userConfig());
        return new Payload(merged.toString(), Script.of(merged, Containerd.oldestMajorFor(config)));
    }

    @Override
    public void close() {
        downloads.close();
    }

    private WorkerPrograms programs(WorkerConfig config) {
        KubernetesVersion version = KubernetesVersion.parse(config.version())
                .orElseThrow(
                        () -> Problem.invalid("spec.release.image has no version. Give it a tag of the form vX.Y.Z."));
        String architecture = config.architecture();
        if (!architecture.matches("[a-z0-9]+")) {
            throw Problem.invalid("spec.arch must be an architecture such as amd64.");
        }
        KubernetesMinor minor = KubernetesMinor.of(version);
        String cni = requireNonNullElse(properties.cniVersion(), minor.cniPlugins());
        String repository = config.imageRepository().isEmpty() ? "registry.k8s.io" : config.imageRepository();
        return new WorkerPrograms(
                checksums.of(
                        "%s/%s/bin/linux/%s/kubelet".formatted(properties.kubeletMirror(), version, architecture),
                        "kubelet-mirror"),
                checksums.of(
                        "%s/%s/cni-plugins-linux-%s-%s.tgz".formatted(properties.cniMirror(), cni, architecture, cni),
                        "cni-mirror"),
                repository + "/" + requireNonNullElse(properties.pauseImage(), "pause:" + minor.pause()));
    }
}
