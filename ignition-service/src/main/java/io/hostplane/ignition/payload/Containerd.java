package io.hostplane.ignition.payload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.ImageContentSource;
import io.hostplane.api.value.KubernetesMinor.Feature;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.common.status.Problem;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The settings of the system's own containerd. */
final class Containerd {
    private static final Pattern REPOSITORY = Pattern.compile(
            "(?<registry>(?:\\w[\\w.-]*|\\[[\\p{XDigit}:]+])(?::\\d{1,5})?)(?<path>(?:/\\w[\\w.-]*)*)/?");
    private static final Pattern IMAGE = Pattern.compile("[\\w./:@\\[\\]-]+");

    private Containerd() {}

    static int oldestMajorFor(WorkerConfig config) {
        return Feature.NEEDS_CONTAINERD_2.isIn(
                        KubernetesVersion.parse(config.version()).orElseThrow())
                ? 2
                : 1;
    }

    static void configure(Machine machine, String pauseImage, List<ImageContentSource> mirrors) {
        if (!IMAGE.matcher(pauseImage).matches()) {
            throw Problem.invalid("spec.release.image is not an image's name. Write registry/kube-apiserver:tag.");
        }
        machine.file(
                ContainerdConfig.PATH,
                Machine.PUBLIC,
                Machine.resource("containerd.toml").formatted(pauseImage));
        machine.file("/etc/hostplane/selinux.sh", Machine.PUBLIC, Machine.resource("selinux.sh"));
        machine.unit("containerd.service")
                .putArray("dropins")
                .addObject()
                .put("name", "10-hostplane.conf")
                .put("contents", Machine.resource("containerd.conf"));
        endpoints(mirrors)
                .forEach((registry, urls) -> machine.file(
                        "/etc/containerd/certs.d/" + registry + "/hosts.toml",
                        Machine.PUBLIC,
                        urls.stream()
                                .map(url -> "[host.\"" + url
                                        + "\"]\ncapabilities = [\"pull\", \"resolve\"]\noverride_path = true\n")
                                .collect(joining("\n"))));
    }

    /** containerd mirrors whole registries, and can put a prefix before a repository's path, but not change it. */
    private static Map<String, Set<String>> endpoints(List<ImageContentSource> sources) {
        Map<String, Set<String>> endpoints = new TreeMap<>();
        for (int i = 0; i < sources.size(); i++) {
            String field = "spec.imageContentSources[%d]".formatted(i);
            Matcher source = repository(sources.get(i).source(), field);
            String path = source.group("path");
            for (String name : requireNonNullElse(sources.get(i).mirrors(), List.<String>of())) {
                Matcher mirror = repository(name, field);
                String mirrorPath = mirror.group("path");
                if (!mirrorPath.endsWith(path)) {
                    throw Problem.invalid(
                            "%s has the mirror %s, which containerd cannot use: its path must end in the source's, %s."
                                    .formatted(field, name, path));
                }
                endpoints
                        .computeIfAbsent(source.group("registry"), registry -> new LinkedHashSet<>())
                        .add("https://" + mirror.group("registry") + "/v2"
                                + mirrorPath.substring(0, mirrorPath.length() - path.length()));
            }
        }
        return endpoints;
    }

    private static Matcher repository(String name, String field) {
        Matcher repository = REPOSITORY.matcher(name.strip().toLowerCase(Locale.ROOT));
        if (!repository.matches()) {
            throw Problem.invalid(field + " must name registries or repositories, such as mirror.example.com/k8s.");
        }
        return repository;
    }
}
