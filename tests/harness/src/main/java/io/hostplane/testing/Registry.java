package io.hostplane.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.HealthCheck;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessSupervisor;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import io.hostplane.pki.Tls;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bouncycastle.crypto.generators.OpenBSDBCrypt;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** Debian's docker-registry on loopback, with TLS by a private CA and basic authentication. */
public final class Registry implements AutoCloseable {
    /** The labels of today's control-plane operator. */
    public static final Set<String> TODAYS_LABELS = Stream.of(
                    "control-plane-operator-subcommands",
                    "control-plane-operator-skips-haproxy",
                    "ignition-server-healthz-handler",
                    "control-plane-operator-manages-ignition-server",
                    "control-plane-operator-manages.cluster-machine-approver",
                    "control-plane-operator-manages.cluster-autoscaler",
                    "control-plane-operator-manages.decompress-decode-config",
                    "control-plane-operator-creates-aws-sg",
                    "control-plane-operator-applies-management-kas-network-policy-label",
                    "restricted-psa",
                    "control-plane-pki-operator-signs-csrs",
                    "hosted-cluster-config-operator-reports-node-count",
                    "control-plane-operator-supports-kas-custom-kubeconfig",
                    "control-plane-operator.v2-isdefault")
            .map(name -> "io.openshift.hypershift." + name)
            .collect(Collectors.toUnmodifiableSet());

    /** The components of a release, unless a test names its own. */
    public static final Set<String> COMPONENTS = Set.of(
            "hypershift",
            "cli",
            "cluster-autoscaler",
            "cluster-machine-approver",
            "cluster-capi-controllers",
            "aws-cluster-api-controllers",
            "azure-cluster-api-controllers",
            "ibmcloud-cluster-api-controllers",
            "haproxy-router",
            "machine-config-operator");

    public static final List<String> USERS = List.of("alice", "bob");
    public static final String PASSWORD = "open-sesame";

    private static final String PROGRAM = "docker-registry";
    private static final String CONFIG = """
            version: 0.1
            log: {level: error}
            storage: {filesystem: {rootdirectory: "%s"}}
            http: {addr: "%s", tls: {certificate: "%s", key: "%s"}}
            auth: %s
            """;

    private static @Nullable Registry shared;

    private final Path directory = Workspace.temporaryDirectory();
    private final ProcessGroup processes = new ProcessGroup(directory);
    private final Thread onExit = new Thread(this::destroy);
    private final Credential authority;
    private final Credential identity;
    private final Path storage;
    private final String host;

    private Registry(Credential authority, Optional<Path> sharedStorage, Function<Path, String> authentication) {
        Runtime.getRuntime().addShutdownHook(onExit);
        this.authority = authority;
        identity =
                Pki.withDefaults(Clock.systemUTC()).issue(Identity.server("registry", List.of("127.0.0.1")), authority);
        storage = sharedStorage.orElse(directory.resolve("storage"));
        host = "127.0.0.1:"
                + processes
                        .ports(List.of(PROGRAM), name -> Workspace.ports().claimAny(directory))
                        .get(PROGRAM);
        PrivateFiles.write(authorityFile(), authority.certificatePem());
        Path config = PrivateFiles.write(
                directory.resolve("config.yaml"),
                CONFIG.formatted(
                        storage,
                        host,
                        PrivateFiles.write(directory.resolve("tls.crt"), identity.certificatePem()),
                        PrivateFiles.write(directory.resolve("tls.key"), identity.keyPem()),
                        authentication.apply(directory)));
        processes.declare(List.of(new ProcessSpec(
                PROGRAM,
                List.of(program().orElseThrow().toString(), "serve", config.toString()),
                List.of(),
                new HealthCheck("https://" + host + "/", authorityFile().toString()),
                "")));
        new ProcessSupervisor(processes).startAndAwait(List.of(PROGRAM));
    }

    public static boolean isInstalled() {
        return program().isPresent();
    }

    /** The one that a module's tests share, and must not close. Skips the calling test without docker-registry. */
    public static synchronized Registry shared() {
        WithoutServers.refuse("a registry");
        Assumptions.assumeTrue(isInstalled(), PROGRAM + " is not on PATH");
        if (shared == null) {
            Credential authority = Pki.withDefaults(Clock.systemUTC()).newAuthority("registry-ca");
            shared = new Registry(authority, Optional.empty(), Registry::passwords);
        }
        return shared;
    }

    /** A second registry with the same images and CA, which takes tokens from this realm, signed under that CA. */
    public Registry withTokensFrom(String realm) {
        String tokens = "{token: {realm: \"%s\", service: registry, issuer: tokens, rootcertbundle: \"%s\"}}";
        return new Registry(authority, Optional.of(storage), unused -> tokens.formatted(realm, authorityFile()));
    }

    /** With its port. */
    public String host() {
        return host;
    }

    public Credential authority() {
        return authority;
    }

    /** The arguments that make a service trust this registry, and let tenants use it and its like on loopback. */
    public List<String> properties() {
        return List.of(
                "--hostplane.releases.ca-files=" + authorityFile(),
                "--hostplane.tenants.allowed-repositories=any",
                "--hostplane.tenants.allowed-ranges=127.0.0.0/8,::1");
    }

    /** A {@code .dockerconfigjson} that this registry accepts. */
    public String pullSecret() {
        return pullSecret(host, USERS.get(0), PASSWORD);
    }

    public static String pullSecret(String host, String user, String password) {
        return Image.json(Map.of("auths", Map.of(host, Map.of("auth", base64(user + ":" + password)))));
    }

    /** As {@link #pushRelease(String, Set, Set)}, with the usual components. */
    public String pushRelease(String version, Set<String> operatorLabels) {
        return pushRelease(version, operatorLabels, COMPONENTS);
    }

    /**
     * Returns {@code <host>/ocp/release:<version>-x86_64}. Its components are {@code <host>/ocp/<name>:<version>}, of
     * which only {@code hypershift} exists, with these labels set to "true". A service remembers what it has read, so
     * give different releases different versions.
     */
    public String pushRelease(String version, Set<String> operatorLabels, Set<String> components) {
        Map<String, String> labels = new TreeMap<>();
        operatorLabels.forEach(label -> labels.put(label, "true"));
        push("ocp/hypershift", version, new Image("amd64", labels, List.of(Image.layer(Map.of()))));
        Map<String, String> images = new TreeMap<>();
        components.forEach(name -> images.put(name, "%s/ocp/%s:%s".formatted(host, name, version)));
        push("ocp/release", version + "-x86_64", Image.of(Image.layer(Image.releaseFiles(version, images))));
        return "%s/ocp/release:%s-x86_64".formatted(host, version);
    }

    /** Pushes in Docker's format, and returns the manifest's digest. */
    public String push(String repository, String tag, Image image) {
        return pusher(repository).push(tag, image);
    }

    /** Pushes an OCI index of the images, and returns its digest. */
    public String pushIndex(String repository, String tag, List<Image> images) {
        return pusher(repository).pushIndex(tag, images);
    }

    @Override
    public void close() {
        destroy();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    private ImagePusher pusher(String repository) {
        return new ImagePusher(
                URI.create("https://%s/v2/%s/".formatted(host, repository)),
                Tls.sockets(authority.certificatePem(), Optional.empty()),
                "Basic " + base64(USERS.get(0) + ":" + PASSWORD));
    }

    public Path authorityFile() {
        return directory.resolve("ca.crt");
    }

    private void destroy() {
        processes.destroy(Workspace.ports());
    }

    private static String passwords(Path directory) {
        String hash = OpenBSDBCrypt.generate(PASSWORD.toCharArray(), new byte[16], 4);
        Path file = PrivateFiles.write(
                directory.resolve("htpasswd"),
                USERS.stream().map(user -> user + ":" + hash + "\n").collect(joining()));
        return "{htpasswd: {realm: registry, path: \"%s\"}}".formatted(file);
    }

    private static Optional<Path> program() {
        return Programs.find(PROGRAM);
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
