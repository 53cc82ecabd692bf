package io.hostplane.hostedcluster.addon.ingress;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;

/**
 * HAProxy's configuration. TLS is passed through, so the router holds no cluster's key.
 *
 * @param byName by the name in the TLS handshake
 * @param byId by the cluster's ID in a PROXY header, for clients that connect by IP
 */
public record RouterConfig(SortedMap<String, Backend> byName, SortedMap<String, Backend> byId) {
    public static final int BY_ID_PORT = 6443;
    static final String MAIN_FILE = "haproxy.cfg";

    /** The type of the PROXY header's field that holds the ID. */
    private static final String ID_FIELD = "0x20";

    private static final int BY_NAME_PORT = 8443;
    private static final int HEALTH_PORT = 9444;

    /** Where HAProxy finds its files, and what it listens on, each as the arguments of a {@code bind}. */
    record Layout(String directory, String byName, String byId, String health) {
        static final Layout IN_POD = new Layout("/etc/router", all(BY_NAME_PORT), all(BY_ID_PORT), all(HEALTH_PORT));

        private static String all(int port) {
            return ":::" + port + " v4v6";
        }
    }

    /** Returns the options by which a worker's HAProxy sends the cluster's ID to {@link #BY_ID_PORT}. */
    public static String naming(String clusterId) {
        return " send-proxy-v2 set-proxy-v2-tlv-fmt(%s) %%[str(%s)]"
                .formatted(ID_FIELD, clusterId.replaceAll("[^-\\w]", ""));
    }

    Map<String, String> files(Layout layout) {
        StringBuilder main = new StringBuilder("""
                global
                  log stdout format raw local0
                  fd-hard-limit 50000

                defaults
                  mode tcp
                  option dontlognull
                  timeout connect 10s
                  timeout client 24h
                  timeout server 24h
                  timeout client-fin 30s
                  timeout server-fin 30s

                frontend health
                  bind %s
                  mode http
                  timeout client 10s
                  monitor-uri /haproxy_ready

                frontend by-name
                  bind %s
                  log global
                  option tcplog
                  tcp-request inspect-delay 5s
                  tcp-request content reject unless { req.ssl_hello_type 1 }
                  use_backend %%[req.ssl_sni,lower,map_str(%s/names.map)]

                frontend by-id
                  bind %s accept-proxy
                  log global
                  option tcplog
                .if version_atleast(2.9)
                  use_backend %%[fc_pp_tlv(%s),lower,map_str(%s/ids.map)]
                .endif
                """.formatted(
                layout.health(), layout.byName(), layout.directory(), layout.byId(), ID_FIELD, layout.directory()));
        Stream.concat(byName.values().stream(), byId.values().stream())
                .distinct()
                .sorted(Comparator.comparing(Backend::name))
                .forEach(backend -> describe(backend, main));
        return Map.of(MAIN_FILE, main.toString(), "names.map", map(byName), "ids.map", map(byId));
    }

    private static void describe(Backend backend, StringBuilder main) {
        main.append("\nbackend ").append(backend.name()).append('\n');
        // HAProxy limits the length of a line. fc_src is the real peer: a client can forge the address in a PROXY
        // header.
        backend.allowed()
                .forEach(range ->
                        main.append("  acl allowed fc_src ").append(range).append('\n'));
        if (!backend.allowed().isEmpty()) {
            main.append("  tcp-request content reject unless allowed\n");
        }
        // HAProxy takes the last colon for the port's, also after an IPv6 address.
        main.append("  server s ")
                .append(backend.address())
                .append(':')
                .append(backend.port())
                .append('\n');
    }

    private static String map(SortedMap<String, Backend> backends) {
        return backends.entrySet().stream()
                .map(entry -> entry.getKey() + " " + entry.getValue().name() + "\n")
                .collect(joining());
    }
}
