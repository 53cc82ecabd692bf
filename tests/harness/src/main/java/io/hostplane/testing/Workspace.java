package io.hostplane.testing;

import static java.util.Objects.requireNonNull;

import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.install.ProgramInstaller;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.programs.UserCache;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Where tests find the checkout, the real programs and scratch space. */
public final class Workspace {
    private static final UserCache CACHE = UserCache.of(System.getenv());

    private Workspace() {}

    public static Path checkout() {
        return Path.of(requireNonNull(System.getProperty("hostplane.home"), "Set -Dhostplane.home to the checkout"));
    }

    public static Path example() {
        return checkout().resolve("examples/kubernetes.yaml");
    }

    /** A folder of other projects' files. Skips the calling test unless {@code HOSTPLANE_UPSTREAM} names their root. */
    public static Path upstream(String folder) {
        Assumptions.assumeTrue(upstreamRoot().isPresent(), "HOSTPLANE_UPSTREAM is not set");
        return upstreamRoot().orElseThrow().resolve(folder);
    }

    public static Optional<Path> upstreamRoot() {
        return Optional.ofNullable(System.getenv("HOSTPLANE_UPSTREAM"))
                .filter(root -> !root.isEmpty())
                .map(Path::of);
    }

    /** The directory of a version's programs, installed into the user's cache if need be. */
    public static Path programs(KubernetesVersion version) {
        WithoutServers.refuse("etcd and Kubernetes' programs");
        Map<String, String> environment = new HashMap<>(System.getenv());
        ownEtcd(version)
                .ifPresent(etcd -> environment.merge(
                        "HOSTPLANE_BIN", etcd.toString(), (others, own) -> own + File.pathSeparator + others));
        return ProgramInstaller.of(CACHE, environment).install(version, System.out::println);
    }

    /** The directory of the etcd that is installed with a version, if {@code HOSTPLANE_TEST_ETCD} names one that {@code tests/lab/run etcd} has filled. */
    public static Optional<Path> ownEtcd(KubernetesVersion version) {
        return Optional.ofNullable(System.getenv("HOSTPLANE_TEST_ETCD"))
                .filter(root -> !root.isEmpty())
                .map(root -> Path.of(root, version.toString()));
    }

    public static PortRegistry ports() {
        return PortRegistry.in(CACHE.directory());
    }

    /** The caller removes it. */
    public static Path temporaryDirectory() {
        try {
            return Files.createTempDirectory("hostplane-test-").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
