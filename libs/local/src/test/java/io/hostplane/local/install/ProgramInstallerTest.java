package io.hostplane.local.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.programs.Program;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Sha256;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A loopback server with the same layout stands in for the upstream download sites. */
class ProgramInstallerTest {
    private static final KubernetesVersion VERSION = new KubernetesVersion(1, 2, 3);
    private static final String KUBERNETES = "/k8s/v1.2.3/bin/linux/arm64/";

    @TempDir
    Path temporary;

    private final Map<String, byte[]> published = new ConcurrentHashMap<>();
    private HttpServer site;
    private UserCache cache;
    private ProgramInstaller installer;

    @BeforeEach
    void publish() throws IOException {
        for (Program program : Program.values()) {
            published.put(KUBERNETES + program.fileName(), "downloaded".getBytes(UTF_8));
            published.put(
                    KUBERNETES + program.fileName() + ".sha256",
                    Sha256.of("downloaded").getBytes(UTF_8));
        }
        String etcd = "etcd-" + UpstreamDownloads.ETCD_VERSION + "-linux-arm64";
        Path archive = archive(etcd + "/etcd", "unpacked");
        String release = "/etcd/" + UpstreamDownloads.ETCD_VERSION + "/";
        published.put(release + etcd + ".tar.gz", Files.readAllBytes(archive));
        published.put(
                release + "SHA256SUMS",
                ("00  other.zip\n" + Sha256.of(archive) + "  " + etcd + ".tar.gz\n").getBytes(UTF_8));

        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.createContext("/", exchange -> {
            byte[] body = published.get(exchange.getRequestURI().getPath());
            exchange.sendResponseHeaders(body == null ? 404 : 200, 0);
            exchange.getResponseBody().write(body == null ? new byte[0] : body);
            exchange.close();
        });
        site.start();
        String url = "http://127.0.0.1:" + site.getAddress().getPort();
        cache = new UserCache(temporary.resolve("cache"));
        installer = new ProgramInstaller(
                cache,
                List.of(
                        new SearchPath(Map.of("HOSTPLANE_BIN", temporary.toString())),
                        new UpstreamDownloads(url + "/k8s", url + "/etcd", "arm64")));
    }

    @AfterEach
    void stopSite() {
        site.stop(0);
    }

    @Test
    void takesWhatThisMachineHasInTheRightVersionAndDownloadsTheRest() throws IOException {
        script("kube-apiserver", "Kubernetes v1.2.3");
        script("kube-scheduler", "Kubernetes v1.2.30");
        script("etcd", "etcd Version: 3.3.9");

        Path programs = installer.install(VERSION, step -> {});

        assertThat(cache.isInstalled(VERSION)).isTrue();
        assertThat(programs.resolve("kube-apiserver")).content().contains("Kubernetes v1.2.3");
        assertThat(programs.resolve("kube-scheduler")).hasContent("downloaded");
        assertThat(programs.resolve("etcd")).hasContent("unpacked");
    }

    @Test
    void aDownloadThatFailsItsChecksumInstallsNothing() {
        published.put(KUBERNETES + "kubectl", "tampered".getBytes(UTF_8));

        assertThatThrownBy(() -> installer.install(VERSION, step -> {}))
                .hasMessageContaining("kubectl does not match its published checksum")
                .hasMessageContaining("HOSTPLANE_BIN");
        assertThat(cache.programs(VERSION)).doesNotExist();
    }

    @Test
    void aVersionThatDoesNotExistIsNamed() {
        assertThatThrownBy(() -> installer.install(new KubernetesVersion(1, 99, 0), step -> {}))
                .hasMessageContaining("Kubernetes v1.99.0")
                .hasMessageContaining("answers 404");
    }

    private void script(String name, String output) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(temporary.resolve(name), "#!/bin/sh\necho '" + output + "'\n"),
                PosixFilePermissions.fromString("rwx------"));
    }

    private Path archive(String name, String content) throws IOException {
        Path file = temporary.resolve("archive.tar.gz");
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
            TarArchiveEntry entry = new TarArchiveEntry(name);
            entry.setSize(content.length());
            tar.putArchiveEntry(entry);
            tar.write(content.getBytes(UTF_8));
            tar.closeArchiveEntry();
        }
        return file;
    }
}
