package io.hostplane.hostedcluster.flavour.openshift.pool;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.v1beta1.HostedClusterSpec;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.api.v1beta1.platform.PlatformType;
import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import io.hostplane.api.value.IpFamily;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The cluster's proxy, as its workers use it. */
final class ClusterProxy {
    private static final List<String> LOCAL = List.of("127.0.0.1", "localhost", ".svc", ".cluster.local", ".local");
    private static final String METADATA_SERVICE = "169.254.169.254";
    private static final Pattern WITH_PORT = Pattern.compile("(\\[.*]|[^:]*):(\\d+)");

    private final HostedClusterSpec spec;
    private final WorkerConfig.Proxy given;

    ClusterProxy(HostedClusterSpec spec) {
        this.spec = spec;
        this.given = Optional.ofNullable(spec.configuration())
                .map(ClusterConfiguration::proxy)
                .map(proxy -> new WorkerConfig.Proxy(
                        requireNonNullElse(proxy.httpProxy(), ""),
                        requireNonNullElse(proxy.httpsProxy(), ""),
                        requireNonNullElse(proxy.noProxy(), "")))
                .orElse(WorkerConfig.Proxy.NONE);
    }

    /** Returns the proxy, with the cluster's own names and ranges added to {@code noProxy}. */
    WorkerConfig.Proxy effective() {
        if (given.httpProxy().isEmpty() && given.httpsProxy().isEmpty()) {
            return WorkerConfig.Proxy.NONE;
        }
        SortedSet<String> direct = new TreeSet<>(LOCAL);
        direct.addAll(exceptions());
        direct.addAll(innerRanges());
        Stream.ofNullable(spec.networking().machineNetwork())
                .flatMap(List::stream)
                .forEach(range -> direct.add(range.cidr()));
        PlatformType platform = spec.platform().type();
        if (platform == PlatformType.AWS || platform == PlatformType.AZURE) {
            direct.add(METADATA_SERVICE);
        }
        AwsPlatform aws = spec.platform().aws();
        if (platform == PlatformType.AWS && aws != null) {
            direct.add(aws.region().equals("us-east-1") ? ".ec2.internal" : "." + aws.region() + ".compute.internal");
        }
        return new WorkerConfig.Proxy(given.httpProxy(), given.httpsProxy(), String.join(",", direct));
    }

    /** The proxy, as {@code [login@]host:port}, unless the spec exempts the API server under one of its addresses. */
    Optional<String> toApiServer(List<Endpoint> addresses) {
        boolean exempt = exceptions().stream()
                .anyMatch(entry -> entry.contains("kubernetes")
                        || innerRanges().contains(entry)
                        || addresses.stream().anyMatch(address -> covers(entry.toLowerCase(Locale.ROOT), address)));
        return given.httpsProxy().isEmpty() || exempt ? Optional.empty() : Optional.of(authority(given.httpsProxy()));
    }

    /** Follows Go's {@code NO_PROXY} rules: a name covers itself and its subdomains, or with a leading dot only its subdomains. */
    private static boolean covers(String entry, Endpoint address) {
        Matcher withPort = WITH_PORT.matcher(entry);
        if (withPort.matches()) {
            return withPort.group(2).equals(Integer.toString(address.port())) && covers(withPort.group(1), address);
        }
        Optional<Host> host = Host.parse(address.host());
        if (entry.equals("*") || (host.isPresent() && host.equals(Host.parse(entry)))) {
            return true;
        }
        Optional<IpFamily> family = host.flatMap(Host::family);
        if (family.isPresent()) {
            Optional<Cidr> single = Cidr.parse(host.get() + (family.get() == IpFamily.IPV6 ? "/128" : "/32"));
            return Cidr.parse(entry)
                    .flatMap(range -> single.filter(range::overlaps))
                    .isPresent();
        }
        return address.host().endsWith("." + entry.replaceFirst("^\\*?\\.", ""));
    }

    private static String authority(String url) {
        try {
            URI parsed = new URI(url.strip());
            boolean secure = "https".equalsIgnoreCase(parsed.getScheme());
            String authority = parsed.getRawAuthority();
            if (authority != null && (secure || "http".equalsIgnoreCase(parsed.getScheme()))) {
                return authority.matches(".*:\\d+") ? authority : authority + (secure ? ":443" : ":80");
            }
        } catch (URISyntaxException e) {
            // Its message would show the password.
        }
        throw ConfigManifest.invalid(
                "The cluster's spec.configuration.proxy.httpsProxy is no http or https URL. Write it like http://proxy.example:3128.");
    }

    private List<String> exceptions() {
        return Stream.of(given.noProxy().split("[,\\s]+", -1))
                .filter(entry -> !entry.isEmpty())
                .toList();
    }

    private List<String> innerRanges() {
        return Stream.concat(
                        spec.networking().clusterNetwork().stream().map(Networking.PodRange::cidr),
                        spec.networking().serviceNetwork().stream().map(Networking.Range::cidr))
                .toList();
    }
}
