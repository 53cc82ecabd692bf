package io.hostplane.ignition.payload;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.hostplane.api.contract.WorkerConfig;
import io.hostplane.api.v1beta1.Networking;
import io.hostplane.common.status.Problem;
import io.hostplane.ignitionconfig.DataUrls;
import io.hostplane.ignitionconfig.IgnitionConfigs;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The cluster's proxy and trust bundle, for Ignition's downloads and for containerd and the kubelet. */
final class ProxyAndTrust {
    private static final String CERTIFICATES = "/etc/hostplane/certs";

    private ProxyAndTrust() {}

    static void configure(Machine machine, WorkerConfig config) {
        Map<String, String> environment = new HashMap<>();
        trust(machine, config.trustBundle(), environment);
        proxy(machine, "httpProxy", config.proxy().httpProxy(), "HTTP_PROXY", environment);
        proxy(machine, "httpsProxy", config.proxy().httpsProxy(), "HTTPS_PROXY", environment);
        if (environment.containsKey("HTTP_PROXY") || environment.containsKey("HTTPS_PROXY")) {
            List<String> direct = direct(config);
            direct.forEach(machine.config().withArray("/ignition/proxy/noProxy")::add);
            environment.put("NO_PROXY", String.join(",", direct));
        }
        machine.environment("/etc/hostplane/egress.env", environment);
    }

    /** Each operating system has its own trust store and update command, but Go programs read SSL_CERT_DIR on all of them. */
    private static void trust(Machine machine, String bundle, Map<String, String> environment) {
        if (bundle.isBlank()) {
            return;
        }
        String certificates;
        try {
            certificates = Pem.readCertificates(bundle).stream()
                    .map(Pem::write)
                    .distinct()
                    .collect(joining());
        } catch (InvalidPemException e) {
            throw Problem.invalid(
                    "The ConfigMap of spec.additionalTrustBundle or spec.configuration.proxy.trustedCA %s. Put certificates there."
                            .formatted(e.getMessage()));
        }
        machine.file(CERTIFICATES + "/trust-bundle.pem", Machine.PUBLIC, certificates);
        machine.config()
                .withArray("/ignition/security/tls/certificateAuthorities")
                .addObject()
                .put("source", DataUrls.of(certificates));
        environment.put("SSL_CERT_DIR", CERTIFICATES + ":/etc/ssl/certs:/etc/pki/tls/certs");
    }

    private static void proxy(
            Machine machine, String field, String given, String variable, Map<String, String> environment) {
        String url = given.strip();
        if (url.isEmpty()) {
            return;
        }
        if (!IgnitionConfigs.isHttpUrl(url)) {
            throw Problem.invalid(
                    "spec.configuration.proxy.%s must be http://[user:password@]host:port or the same with https, with special characters percent-encoded."
                            .formatted(field));
        }
        machine.config().withObject("/ignition/proxy").put(field, url);
        environment.put(variable, url);
    }

    private static List<String> direct(WorkerConfig config) {
        Networking networking = config.networking();
        return Stream.of(
                        Pattern.compile("[,\\s\\p{Cntrl}]+")
                                .splitAsStream(config.proxy().noProxy())
                                .filter(host -> !host.isEmpty()),
                        Stream.of("localhost", "127.0.0.1", "::1", ".svc", ".cluster.local"),
                        networking.clusterNetwork().stream().map(Networking.PodRange::cidr),
                        networking.serviceNetwork().stream().map(Networking.Range::cidr),
                        requireNonNullElse(networking.machineNetwork(), List.<Networking.Range>of()).stream()
                                .map(Networking.Range::cidr))
                .flatMap(hosts -> hosts)
                .distinct()
                .toList();
    }
}
