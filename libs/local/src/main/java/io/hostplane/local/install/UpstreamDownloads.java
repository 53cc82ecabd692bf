package io.hostplane.local.install;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.value.EtcdVersion;
import io.hostplane.api.value.KubernetesVersion;
import io.hostplane.local.LocalException;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.programs.Program;
import io.hostplane.pki.Sha256;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The builds that the Kubernetes and etcd projects publish, each checked against its published SHA-256. */
final class UpstreamDownloads implements ProgramSource {
    /** Every Kubernetes version gets this etcd, which works with all of them, so that no local upgrade crosses a minor version of etcd. */
    static final String ETCD_VERSION = "v" + EtcdVersion.V3_5;

    private static final Duration DOWNLOAD_LIMIT = Duration.ofMinutes(20);

    private final String kubernetesReleases;
    private final String etcdReleases;
    private final String architecture;

    UpstreamDownloads(String kubernetesReleases, String etcdReleases, String architecture) {
        this.kubernetesReleases = kubernetesReleases;
        this.etcdReleases = etcdReleases;
        this.architecture = architecture;
    }

    static UpstreamDownloads official() {
        String architecture = System.getProperty("os.arch");
        return new UpstreamDownloads(
                "https://dl.k8s.io/release",
                "https://github.com/etcd-io/etcd/releases/download",
                architecture.equals("aarch64") ? "arm64" : architecture);
    }

    @Override
    public String description() {
        return "the Kubernetes and etcd projects";
    }

    @Override
    public Map<Program, Path> fetch(KubernetesVersion version, Set<Program> wanted, Path scratch) {
        HttpClient http = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NORMAL)
                .connectTimeout(Duration.ofSeconds(20))
                .build();
        return wanted.stream()
                .collect(Collectors.toMap(
                        program -> program,
                        program -> program == Program.ETCD
                                ? etcd(http, scratch)
                                : kubernetes(http, program, version, scratch)));
    }

    private Path kubernetes(HttpClient http, Program program, KubernetesVersion version, Path scratch) {
        String url = "%s/%s/bin/linux/%s/%s".formatted(kubernetesReleases, version, architecture, program.fileName());
        String checksum =
                PrivateFiles.read(download(http, url + ".sha256", scratch)).orElse("");
        return verified(download(http, url, scratch), url, checksum);
    }

    private Path etcd(HttpClient http, Path scratch) {
        String release = etcdReleases + "/" + ETCD_VERSION + "/";
        String name = "etcd-%s-linux-%s".formatted(ETCD_VERSION, architecture);
        String checksum = PrivateFiles.read(download(http, release + "SHA256SUMS", scratch))
                .orElse("")
                .lines()
                .filter(line -> line.endsWith(name + ".tar.gz"))
                .findFirst()
                .orElse("");
        String url = release + name + ".tar.gz";
        Path archive = verified(download(http, url, scratch), url, checksum);
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(Files.newInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.getName().equals(name + "/etcd")) {
                    Files.copy(tar, Program.ETCD.in(scratch));
                    return Program.ETCD.in(scratch);
                }
            }
            throw new LocalException(url + " holds no etcd.");
        } catch (IOException e) {
            throw new LocalException("Cannot unpack " + url + ": " + e.getMessage(), e);
        }
    }

    private static Path verified(Path file, String url, String checksumLine) {
        if (!checksumLine.strip().toLowerCase(Locale.ROOT).startsWith(Sha256.of(file))) {
            throw new LocalException(url + " does not match its published checksum.");
        }
        return file;
    }

    private static Path download(HttpClient http, String url, Path scratch) {
        Path file = scratch.resolve(url.substring(url.lastIndexOf('/') + 1));
        try {
            int code = http.sendAsync(
                            HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofFile(file))
                    .get(DOWNLOAD_LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .statusCode();
            if (code != HttpURLConnection.HTTP_OK) {
                throw new LocalException(url + " answers " + code + ".");
            }
            return file;
        } catch (ExecutionException | TimeoutException e) {
            throw new LocalException("Cannot download " + url + ": " + requireNonNullElse(e.getCause(), e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new LocalException("Interrupted.", e);
        }
    }
}
