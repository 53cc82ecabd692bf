package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.PoolConditions;
import io.hostplane.api.contract.UserData;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.pki.Tls;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** From the example's pool to a kubelet's credentials, through all services and the command. The lab runs the kubelet. */
@SharedHostplane.Together
class WorkersIT {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void whatTheCommandPrintsLeadsIntoTheGuest(LocalHostplane hostplane) throws Exception {
        assertThat(run(hostplane, "user-data", "workers").failed()).contains("no NodePool clusters/workers");
        hostplane
                .kubectl(
                        "management.kubeconfig",
                        "",
                        "apply",
                        "-f",
                        Workspace.checkout().resolve("examples/pool.yaml").toString())
                .succeeded();
        awaitCondition(hostplane, PoolConditions.VALID_PAYLOAD);

        UserData data = UserData.read(run(hostplane, "user-data", "workers").succeeded());
        HttpResponse<String> payload = fetch(data, "/ignition");
        assertThat(payload.statusCode()).isEqualTo(200);
        assertThat(JSON.readTree(payload.body()).findValuesAsText("path")).contains("/opt/bin/kubelet");
        awaitCondition(hostplane, PoolConditions.REACHED_IGNITION);

        String printed = run(hostplane, "user-data", "clusters/workers", "--format", "Cloud-Init", "--ttl", "30D")
                .succeeded();
        assertThat(printed)
                .contains("This works until "
                        + LocalDate.now(ZoneOffset.UTC).plusDays(30).getYear());
        JsonNode headers = JSON.readTree(
                        printed.substring(printed.indexOf("#cloud-config\n") + "#cloud-config\n".length()))
                .at("/write_files/1/content");
        String granted = decode(decode(headers.asText())
                .lines()
                .findFirst()
                .orElseThrow()
                .substring("Authorization: Bearer ".length()));
        assertThat(granted).isNotEqualTo(data.token());
        eventually(() -> assertThat(
                        fetch(data.withToken(granted), UserData.SCRIPT_PATH).body())
                .startsWith("#!/bin/sh"));

        String command =
                run(hostplane, "join-command", "-n", "clusters", "workers").succeeded();
        assertThat(command).contains("Install kubeadm and kubelet v1.34.3 ");
        Matcher join = Pattern.compile(
                        "kubeadm join 127\\.0\\.0\\.1:\\d+ --token (\\S+) --discovery-token-ca-cert-hash sha256:\\w{64}\n")
                .matcher(command);
        assertThat(join.find()).isTrue();
        try (KubernetesClient demo = hostplane.connectToDemo()) {
            assertThat(Guests.whoIs(Guests.withToken(demo, join.group(1))).toString())
                    .contains("system:bootstrap:" + join.group(1).substring(0, 6));

            hostplane
                    .kubectl("management.kubeconfig", "", "delete", "nodepool", "-n", "clusters", "workers")
                    .succeeded();
            eventually(() -> {
                assertThat(List.of(fetch(data, "/ignition"), fetch(data.withToken(granted), "/ignition")))
                        .allMatch(answer -> answer.statusCode() == 511);
                assertThatThrownBy(() -> Guests.whoIs(Guests.withToken(demo, join.group(1))))
                        .hasMessageContaining("Unauthorized");
            });
        }
    }

    private static Command run(LocalHostplane hostplane, String... arguments) {
        return Command.run(
                Map.of(
                        "KUBECONFIG",
                        hostplane.directory().resolve("management.kubeconfig").toString()),
                "",
                Stream.concat(Stream.of(LocalHostplane.launcher()), Stream.of(arguments))
                        .toList());
    }

    private static void awaitCondition(LocalHostplane hostplane, String type) {
        eventually(() -> assertThat(hostplane
                        .management()
                        .resources(NodePool.class)
                        .inNamespace("clusters")
                        .withName("workers")
                        .require()
                        .getStatus()
                        .conditions())
                .anyMatch(condition ->
                        condition.type().equals(type) && condition.status().equals("True")));
    }

    static HttpResponse<String> fetch(UserData data, String path) throws IOException, InterruptedException {
        return HttpClient.newBuilder()
                .sslContext(Tls.context(Optional.of(data.endpoint().authority()), Optional.empty()))
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(
                        HttpRequest.newBuilder(
                                        URI.create("https://" + data.endpoint().address() + path))
                                .header(
                                        "Authorization",
                                        "Bearer "
                                                + Base64.getEncoder()
                                                        .encodeToString(
                                                                data.token().getBytes(UTF_8)))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }

    private static String decode(String base64) {
        return new String(Base64.getDecoder().decode(base64), UTF_8);
    }
}
