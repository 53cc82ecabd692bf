package io.hostplane.ignition.payload;

import io.hostplane.common.Checks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Settings for where workers download the kubelet, the CNI plugins and the pause image.
 *
 *
 * @param kubeletMirror The base URL of the kubelet. It must serve VERSION/bin/linux/ARCH/kubelet and its .sha256 file.
 *
 * @param cniMirror The base URL of the CNI plugins. It must serve VERSION/cni-plugins-linux-ARCH-VERSION.tgz and its .sha256 file.
 *
 * @param cniVersion The version of the CNI plugins. By default it follows the Kubernetes version.
 *
 * @param pauseImage The image of a pod's sandbox, in the repository of the pool's release image. By default it follows the Kubernetes version.
 *
 * @param timeout How long a mirror may take to send a checksum.
 */
@ConfigurationProperties(prefix = "hostplane.payload", ignoreUnknownFields = false)
public record PayloadProperties(
        @DefaultValue("https://dl.k8s.io/release") String kubeletMirror,

        @DefaultValue("https://github.com/containernetworking/plugins/releases/download")
        String cniMirror,

        @Nullable String cniVersion,
        @Nullable String pauseImage,
        @DefaultValue("20s") Duration timeout) {
    static final String PREFIX = "hostplane.payload.";

    public PayloadProperties {
        kubeletMirror = mirror(kubeletMirror, "kubelet-mirror");
        cniMirror = mirror(cniMirror, "cni-mirror");
        cniVersion = cniVersion == null ? null : cniVersion.strip().replaceFirst("^[vV]?", "v");
        Checks.require(
                cniVersion == null || cniVersion.matches("v\\d+\\.\\d+\\.\\d+[\\w.-]*"),
                PREFIX + "cni-version must be a version such as v1.9.1.");
        Checks.require(
                pauseImage == null || pauseImage.matches("[\\w./:@-]+"),
                PREFIX + "pause-image must be a name such as pause:3.10.");
        Checks.requireAtLeast(Duration.ofMillis(100), timeout, PREFIX + "timeout");
    }

    private static String mirror(String given, String property) {
        String url = given.strip().replaceFirst("/+$", "");
        Checks.require(
                url.matches("https?://([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d{1,5})?(/([\\w./~+:@=,-]|%\\p{XDigit}{2})*)?"),
                PREFIX + property + " must be an http or https URL without a password or a query.");
        return url;
    }
}
