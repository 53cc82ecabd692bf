package io.hostplane.api.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.text.Shell;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The small config that a machine is given at boot. It tells the machine where to fetch its boot configuration.
 *
 * @param pool its {@code namespace/name}
 */
public record UserData(IgnitionEndpoint endpoint, String token, String pool, String hash, WorkerConfig.Proxy proxy) {
    public static final String SCRIPT_PATH = "/ignition-script";
    private static final String DIRECTORY = "/run/hostplane";
    private static final String BEARER = "Bearer ";
    private static final String CA_PREFIX = "data:text/plain;base64,";
    private static final int RETRIES_AT_BOOT = 120;
    private static final int RETRIES_BY_HAND = 1;

    /** Reads what {@link #ignition} wrote, and throws {@link IllegalArgumentException} for anything else. */
    public static UserData read(String ignition) {
        try {
            JsonNode config = VersionedJson.JSON.readTree(ignition).path("ignition");
            Map<String, String> headers = new HashMap<>();
            config.at("/config/merge/0/httpHeaders")
                    .forEach(header -> headers.put(
                            header.path("name").asText(), header.path("value").asText()));
            JsonNode proxy = config.path("proxy");
            return new UserData(
                    new IgnitionEndpoint(
                            requireNonNull(URI.create(
                                            config.at("/config/merge/0/source").asText())
                                    .getRawAuthority()),
                            decode(config.at("/security/tls/certificateAuthorities/0/source")
                                    .asText()
                                    .substring(CA_PREFIX.length()))),
                    decode(headers.getOrDefault("Authorization", "").substring(BEARER.length())),
                    headers.getOrDefault("NodePool", ""),
                    headers.getOrDefault("TargetConfigVersionHash", ""),
                    new WorkerConfig.Proxy(
                            proxy.path("httpProxy").asText(),
                            proxy.path("httpsProxy").asText(),
                            proxy.path("noProxy")
                                    .valueStream()
                                    .map(JsonNode::asText)
                                    .collect(joining(","))));
        } catch (JsonProcessingException | RuntimeException e) {
            throw new IllegalArgumentException("The user data is no Ignition pointer.");
        }
    }

    public UserData withToken(String other) {
        return new UserData(endpoint, other, pool, hash, proxy);
    }

    /** An Ignition config that pins the CA, and merges the payload. */
    public String ignition() {
        ObjectNode config = VersionedJson.JSON.createObjectNode();
        ObjectNode ignition = config.putObject("ignition").put("version", "3.2.0");
        ArrayNode headers = ignition.withArray("/config/merge")
                .addObject()
                .put("source", "https://" + endpoint.address() + "/ignition")
                .putArray("httpHeaders");
        headers().forEach((name, value) -> headers.addObject().put("name", name).put("value", value));
        ignition.withArray("/security/tls/certificateAuthorities")
                .addObject()
                .put("source", CA_PREFIX + encode(endpoint.authority()));
        if (!proxy.httpProxy().isEmpty()) {
            ignition.withObject("/proxy").put("httpProxy", proxy.httpProxy());
        }
        if (!proxy.httpsProxy().isEmpty()) {
            ignition.withObject("/proxy").put("httpsProxy", proxy.httpsProxy());
        }
        Pattern.compile("[,\\s]+")
                .splitAsStream(proxy.noProxy())
                .filter(host -> !host.isEmpty())
                .distinct()
                .forEach(host -> ignition.withArray("/proxy/noProxy").add(host));
        return config.toString();
    }

    /** A cloud-config that fetches the payload as a script, and runs it. It is written as JSON, which is valid YAML, and no value passes through a shell. */
    public String cloudInit() {
        ObjectNode config = VersionedJson.JSON.createObjectNode();
        addFile(config, "ca.crt", endpoint.authority());
        addFile(config, "headers", headerLines());
        // The file is created first, so that curl writes the token into a file that only root can read.
        addFile(config, "join.sh", "exit 1\n");
        List<String> curl = curl(DIRECTORY, RETRIES_AT_BOOT);
        config.set("runcmd", VersionedJson.JSON.valueToTree(List.of(curl, List.of("sh", DIRECTORY + "/join.sh"))));
        return "#cloud-config\n" + config.toPrettyString();
    }

    /** A shell script that fetches the payload as a script, and runs it to rejoin a running node. */
    public String rejoin() {
        // The script is one function, so that a truncated copy runs nothing, and no command reads the rest as its
        // input.
        return """
                #!/bin/sh
                # Joins this node to its cluster anew, with the cluster's present CAs. It holds a token.
                set -eu
                fail() {
                  echo "hostplane: $1 The node is as it was." >&2
                  exit 1
                }
                main() {
                  work=$(mktemp -d)
                  trap 'rm -rf "$work"' EXIT
                  cd "$work"
                  printf %%s %s >ca.crt
                  printf %%s %s >headers
                  %s ||
                    fail "Cannot fetch the payload. This node must reach the Ignition endpoint, with a script of the last hours."
                  grep -q '^rejoin() {$' join.sh || fail "The payload cannot rejoin a node. Upgrade ignition-service."
                  cd /
                  sh "$work/join.sh" --rejoin
                }
                { main; } </dev/null
                """.formatted(
                        Shell.quoted(endpoint.authority()),
                        Shell.quoted(headerLines()),
                        curl(".", RETRIES_BY_HAND).stream().map(Shell::quoted).collect(joining(" ")));
    }

    @Override
    public String toString() {
        return "The user data of " + pool;
    }

    /** Reads {@code ca.crt} and {@code headers} in the directory, and writes {@code join.sh} there. */
    private List<String> curl(String directory, int retries) {
        List<String> curl = new ArrayList<>(List.of(
                "curl",
                "--fail",
                "--silent",
                "--show-error",
                "--globoff",
                "--retry",
                Integer.toString(retries),
                "--retry-delay",
                "5",
                "--retry-all-errors",
                "--cacert",
                directory + "/ca.crt",
                "--header",
                "@" + directory + "/headers",
                "--output",
                directory + "/join.sh"));
        if (!proxy.httpsProxy().isEmpty()) {
            curl.addAll(List.of("--proxy", proxy.httpsProxy(), "--noproxy", proxy.noProxy()));
        }
        curl.add("https://" + endpoint.address() + SCRIPT_PATH);
        return curl;
    }

    private String headerLines() {
        return headers().entrySet().stream()
                .map(header -> header.getKey() + ": " + header.getValue() + "\n")
                .collect(joining());
    }

    private Map<String, String> headers() {
        return new TreeMap<>(
                Map.of("Authorization", BEARER + encode(token), "NodePool", pool, "TargetConfigVersionHash", hash));
    }

    private static void addFile(ObjectNode config, String name, String text) {
        config.withArray("/write_files")
                .addObject()
                .put("path", DIRECTORY + "/" + name)
                .put("permissions", "0600")
                .put("encoding", "b64")
                .put("content", encode(text));
    }

    private static String encode(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static String decode(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }
}
