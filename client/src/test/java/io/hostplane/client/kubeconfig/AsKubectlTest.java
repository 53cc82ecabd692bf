package io.hostplane.client.kubeconfig;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.client.Causes;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.programs.Program;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Pki;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.WithApiServer;
import io.hostplane.testing.Workspace;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Gives each kubeconfig to the real kubectl and to us. The API server must see the same user, the proxy the same requests, and the plugin
 * the same calls. A table's last column has that user, or "!" and words of our refusal.
 */
@WithApiServer
class AsKubectlTest {
    private static final String REVIEWS = "/apis/authentication.k8s.io/v1/selfsubjectreviews";
    private static final String REVIEW = "{\"apiVersion\":\"authentication.k8s.io/v1\",\"kind\":\"SelfSubjectReview\"}";
    private static final Pki PKI = Pki.withDefaults(Clock.systemUTC());
    private static final Map<String, String> VALUES = new HashMap<>();

    @TempDir
    static Path home;

    private static RecordingProxy proxy;

    private final Map<String, String> variables = new HashMap<>();
    private Optional<Path> named = Optional.empty();
    private Optional<String> context = Optional.empty();
    private String refusal = "";

    /** @param user missing after a refusal */
    private record Outcome(JsonNode user, Set<String> proxied, List<JsonNode> pluginCalls, boolean pluginHeard) {}

    @BeforeAll
    static void writeFiles(ApiServer server) throws Exception {
        URI url = URI.create(server.client().getMasterUrl().toString());
        Credential authority = server.authority();
        Credential alice = PKI.issue(Identity.client("alice", "developers"), authority);
        Credential bob = PKI.issue(Identity.client("bob"), authority);
        Credential otherAuthority = PKI.newAuthority("other");
        Credential stranger = PKI.issue(Identity.client("stranger"), otherAuthority);
        proxy = new RecordingProxy(
                url.getPort(), PKI.issue(Identity.server("proxy", List.of("127.0.0.1", "localhost")), authority));
        var robot = server.client()
                .serviceAccounts()
                .resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withNamespace("default")
                        .withName("robot")
                        .endMetadata()
                        .build());
        robot.create();
        String robotToken = robot.tokenRequest().getStatus().getToken();

        VALUES.put("URL", "https://127.0.0.1:" + url.getPort());
        VALUES.put("PORT", Integer.toString(url.getPort()));
        VALUES.put("PROXY", "127.0.0.1:" + proxy.port());
        VALUES.put("HOME", home.toString());
        VALUES.put("ADMIN", server.token());
        VALUES.put("ROBOT", robotToken);
        VALUES.put("CA_DATA", base64(authority.certificatePem()));
        VALUES.put("CERT_DATA", base64(alice.certificatePem()));
        VALUES.put("KEY_DATA", base64(alice.keyPem()));
        VALUES.put("CA", "certificate-authority: ca.crt");
        VALUES.put("DIRECT", fill("server: '$URL', $CA"));
        VALUES.put("FAR", fill("server: 'https://api.example.test', tls-server-name: localhost, $CA"));
        VALUES.put("ALICE", "client-certificate: alice.crt, client-key: alice.key");
        VALUES.put("V1", "apiVersion: client.authentication.k8s.io/v1");
        VALUES.put("PLUGIN", fill("command: ./plugin, interactiveMode: Never, $V1"));
        VALUES.put("OIDC", fill("idp-issuer-url: '$URL', client-id: a"));

        write("ca.crt", authority.certificatePem());
        write("bundle.crt", otherAuthority.certificatePem() + "# Ours\n" + authority.certificatePem());
        write("other.crt", otherAuthority.certificatePem());
        Map.of("alice", alice, "bob", bob, "stranger", stranger).forEach((name, credential) -> {
            write(name + ".crt", credential.certificatePem());
            write(name + ".key", credential.keyPem());
            answer(
                    name,
                    Map.of("clientCertificateData", credential.certificatePem(), "clientKeyData", credential.keyPem()));
        });
        writeEd25519Credential("edward", authority);
        write("robot.token", robotToken + "\n");
        write("review.json", REVIEW);
        answer("robot", Map.of("token", robotToken));
        answer("rejected", Map.of("token", "unknown"));
        answer("empty", Map.of());
        answer("keyless", Map.of("clientCertificateData", alice.certificatePem()));
        write("noisy.json", "Welcome!\n" + read("robot.json"));
        write("beta.json", read("robot.json").replace("k8s.io/v1", "k8s.io/v1beta1"));
        assertThat(write("plugin", fill("""
                #!/bin/sh
                printf '{"info": %s, "arguments": "%s:%s", "variables": "%s"}\\0' "$kubernetes" $# "$*" "${a-},${b-}" >>'$HOME/calls'
                echo 'session ends soon' >&2
                cat "$HOME/$1.json"
                """).replace("$kubernetes", "$KUBERNETES_EXEC_INFO"))
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private static void writeEd25519Credential(String name, Credential authority) throws Exception {
        KeyPair key = KeyPairGenerator.getInstance("Ed25519").generateKeyPair();
        X509Certificate issuer = authority.certificate();
        PrivateKey signer = authority.key().getPrivate();
        var certificate = new JcaX509v3CertificateBuilder(
                        issuer,
                        BigInteger.TEN,
                        issuer.getNotBefore(),
                        issuer.getNotAfter(),
                        new X500Principal("CN=" + name),
                        key.getPublic())
                .build(new JcaContentSignerBuilder(signer instanceof RSAKey ? "SHA256withRSA" : "SHA256withECDSA")
                        .build(signer));
        write(name + ".crt", Pem.write(new JcaX509CertificateConverter().getCertificate(certificate)));
        write(
                name + ".key",
                "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                        .formatted(
                                "PRIVATE KEY",
                                Base64.getEncoder()
                                        .encodeToString(key.getPrivate().getEncoded())));
    }

    @AfterAll
    static void stopProxy() throws IOException {
        proxy.close();
    }

    @BeforeEach
    void setVariables() {
        variables.put("HOME", home.toString());
        variables.put("PATH", System.getenv("PATH"));
        variables.put("KUBECONFIG", home.resolve("config").toString());
        // Where kubectl turns if it finds no cluster.
        variables.put("KUBERNETES_MASTER", VALUES.get("URL"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            server: '$URL/', certificate-authority-data: $CA_DATA, disable-compression: yes, novelty: 1 | admin
            server: '$URL', certificate-authority: sub/../bundle.crt                   | admin
            server: '$URL', certificate-authority: other.crt                           | ! certification path
            server: '$URL', certificate-authority: absent.crt                          | ! absent.crt
            server: '$URL'                                                             | ! certification path
            $DIRECT, certificate-authority-data: $CA_DATA                              | ! both certificate-authority and
            server: '$URL', insecure-skip-tls-verify: true                             | admin
            server: '$URL', insecure-skip-tls-verify: true, tls-server-name: any.test  | admin
            server: '$URL', insecure-skip-tls-verify: 'true'                           | ! true or false
            $DIRECT, insecure-skip-tls-verify: true                                    | ! Remove one
            $DIRECT, tls-server-name: localhost                                        | admin
            $DIRECT, tls-server-name: wrong.test                                       | ! wrong.test
            $DIRECT, proxy-url: 'http://$PROXY'                                        | admin
            $FAR, proxy-url: 'http://me:p%40ss@$PROXY'                                 | admin
            $FAR, proxy-url: 'http://me@example.test:p@ss@$PROXY'                      | admin
            $FAR, proxy-url: 'https://$PROXY'                                          | admin
            $FAR, proxy-url: 'socks5://$PROXY'                                         | admin
            $DIRECT, proxy-url: 'socks5://me:p%40ss@$PROXY'                            | admin
            $FAR, proxy-url: 'ftp://$PROXY'                                            | ! proxy-url
            server: 'https://closed.example.test', proxy-url: 'http://$PROXY'          | ! 403 Forbidden
            """)
    void clusters(String cluster, String expected) throws Exception {
        proxy.wantsPassword = cluster.contains("@");
        kubeconfig(cluster, "token: '$ADMIN'");

        assertThat(compare(expected).proxied()).hasSize(cluster.matches(".*proxy-url: '[hs].*") ? 1 : 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $ALICE                                                                     | alice
            client-certificate-data: $CERT_DATA, client-key-data: $KEY_DATA            | alice
            $ALICE, token: '$ADMIN'                                                    | alice
            $ALICE, username: me, password: secret                                     | alice
            client-certificate: alice.crt                                              | ! no client-key
            client-certificate: alice.crt, client-key: bob.key                         | ! does not belong
            client-certificate: edward.crt, client-key: edward.key                     | edward
            client-certificate: edward.crt, client-key: bob.key                        | ! does not belong
            client-certificate: stranger.crt, client-key: stranger.key                 | ! Unauthorized
            tokenFile: robot.token                                                     | robot
            tokenFile: robot.token, token: '$ADMIN'                                    | robot
            tokenFile: absent, token: '$ADMIN'                                         | admin
            tokenFile: absent                                                          | ! tokenFile
            token: '$ADMIN', username: me                                              | ! both a token and
            token: unknown                                                             | ! Unauthorized
            as: viewer                                                                 | ! no credentials
            token: '$ADMIN', as: viewer                                                | viewer
            token: '$ADMIN', as: viewer, as-uid: '7', as-groups: [a, 'b, c'], as-user-extra: {'example.test/Two words': [d, e]} | viewer
            token: '$ADMIN', as-groups: [a]                                            | ! without as
            $ALICE, as: admin                                                          | ! cannot impersonate
            auth-provider: {name: oidc, config: {$OIDC, id-token: $ROBOT}}             | robot
            auth-provider: {name: oidc, config: {$OIDC, id-token: e30.eyJleHAiOjF9.e30}} | ! id-token
            auth-provider: {name: gcp}                                                 | ! 'gcp'
            auth-provider: {name: oidc}, exec: {$PLUGIN}                               | ! both exec and
            exec: {$PLUGIN, args: [robot, 'two words', '']}                            | robot
            exec: {$PLUGIN, args: [robot], env: [{name: a, value: '$x y'}]}            | robot
            exec: {$PLUGIN, args: [alice]}                                             | alice
            exec: {$PLUGIN, args: [rejected]}                                          | ! Unauthorized
            exec: {$PLUGIN, args: [empty]}                                             | ! must print a token
            exec: {$PLUGIN, args: [keyless]}                                           | ! together with its key
            exec: {$PLUGIN, args: [noisy]}                                             | ! and nothing else
            exec: {$PLUGIN, args: [beta]}                                              | ! of the apiVersion
            exec: {$PLUGIN, args: [robot]}, token: '$ADMIN'                            | admin
            exec: {$PLUGIN, args: [robot]}, $ALICE                                     | alice
            exec: {$PLUGIN, args: [robot]}, username: me, password: secret             | ! system:anonymous
            exec: {$V1beta1, command: ./plugin, args: [beta]}                          | robot
            exec: {$V1alpha1, command: ./plugin, args: [robot]}                        | ! needs the apiVersion
            exec: {$V1, command: ./plugin, args: [robot]}                              | ! needs the interactiveMode
            exec: {$V1, command: ./plugin, args: [robot], interactiveMode: Always}     | ! no terminal
            exec: {$V1, command: cat, args: ['$HOME/robot.json'], interactiveMode: IfAvailable} | robot
            exec: {$V1, command: no-such-plugin, installHint: Ask Joe., interactiveMode: Never} | ! Ask Joe.
            """)
    void users(String user, String expected) throws Exception {
        variables.putAll(Map.of("a", "inherited", "b", "inherited"));
        kubeconfig("$DIRECT", user);

        compare(expected);
    }

    @Test
    void aClusterWithoutAuthoritiesHasTheSystems() throws Exception {
        variables.put("SSL_CERT_FILE", home.resolve("bundle.crt").toString());
        kubeconfig("server: '$URL'", "token: '$ADMIN'");
        compare("admin");

        kubeconfig("server: '$URL', certificate-authority: other.crt", "token: '$ADMIN'");
        compare("! certification path");
    }

    @Test
    void anExpiredIdTokenIsRenewedOnceAndStored() throws Exception {
        HttpServer issuer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        String url = "http://127.0.0.1:" + issuer.getAddress().getPort();
        byte[] answer = fill("""
                {"token_endpoint": "%s/token", "access_token": "a", "id_token": "$ROBOT", "refresh_token": "successor"}
                """.formatted(url)).getBytes(UTF_8);
        issuer.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        kubeconfig(
                "$DIRECT",
                "auth-provider: {name: oidc, config: {idp-issuer-url: '%s', client-id: a, id-token: e30.eyJleHAiOjF9.e30, refresh-token: first}}"
                        .formatted(url));
        issuer.start();
        try {
            variables.put("PATH", home.toString());
            assertThatThrownBy(this::open).hasMessageContaining("kubectl on the PATH");

            variables.put("PATH", Workspace.programs(UserCache.DEFAULT_VERSION).toString());
            try (Transport transport = open()) {
                assertThat(whoAmI(transport).path("username").asText()).endsWith("robot");
            }
        } finally {
            issuer.stop(0);
        }

        assertThat(read("config")).contains("refresh-token: successor");
        compare("robot");
    }

    /** kubectl cannot be compared, since it has no setting for the directory. */
    @Test
    void aPodWithoutAKubeconfigUsesItsServiceAccount() throws Exception {
        write("pod/token", VALUES.get("ROBOT"));
        write("pod/ca.crt", read("ca.crt"));
        write("pod/namespace", "ci");
        variables.putAll(Map.of(
                "HOME", home.resolve("pod").toString(),
                "KUBECONFIG", home.resolve("misspelt").toString(),
                "KUBERNETES_SERVICE_HOST", "127.0.0.1",
                "KUBERNETES_SERVICE_PORT", VALUES.get("PORT")));
        assertThatThrownBy(this::open).hasMessageContaining("no kubeconfig");

        variables.remove("KUBECONFIG");
        try (Transport transport = open()) {
            assertThat(whoAmI(transport).path("username").asText()).endsWith("robot");
            assertThat(transport.namespace()).contains("ci");
        }
    }

    @Test
    void aPluginIsToldOfTheCluster() throws Exception {
        kubeconfig(
                "$FAR, proxy-url: 'http://$PROXY', disable-compression: true, extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: [a]}}]",
                "exec: {$PLUGIN, args: [robot], provideClusterInfo: true}");

        assertThat(compare("robot")
                        .pluginCalls()
                        .get(0)
                        .at("/info/spec/cluster/config/audience/0")
                        .asText())
                .isEqualTo("a");
    }

    @Test
    void aPluginThatFailsIsHeardAndNothingIsSent() throws Exception {
        kubeconfig("$DIRECT, proxy-url: 'http://$PROXY'", "exec: {$PLUGIN, args: [absent]}");

        Outcome outcome = compare("! failed with exit code 1");

        assertThat(outcome.pluginHeard()).isTrue();
        assertThat(outcome.proxied()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $FAR                                | HTTPS_PROXY | http://$PROXY   | 1
            $FAR                                | https_proxy | $PROXY          | 1
            $FAR, proxy-url: 'https://$PROXY'   | HTTPS_PROXY | http://$PROXY   | 1
            $FAR, proxy-url: 'http://$PROXY'    | NO_PROXY    | *               | 1
            $DIRECT                             | HTTPS_PROXY | http://$PROXY   | 0
            """)
    void proxyVariables(String cluster, String name, String value, int proxied) throws Exception {
        variables.put(name, fill(value));
        kubeconfig(cluster, "token: '$ADMIN'");

        assertThat(compare("admin").proxied()).hasSize(proxied);
    }

    @Test
    void filesAreMergedAndEachKeepsItsDirectory() throws Exception {
        write("sub/first", fill("""
                users: [{name: u, user: {tokenFile: ../robot.token}}]
                contexts: [{name: second, context: {cluster: c, user: v, namespace: mine}}]
                """));
        write("blank", "");
        write("last", fill("""
                current-context: first
                clusters: [{name: c, cluster: {$DIRECT}}]
                users: [{name: u, user: {$ALICE}}, {name: v, user: {$ALICE}}]
                contexts: [{name: first, context: {cluster: c, user: u}}, {name: second, context: {cluster: c, user: u}}]
                """));
        write("later", "current-context: second");
        variables.put("KUBECONFIG", fill("$HOME/absent:$HOME/sub/first::$HOME/blank:$HOME/last:$HOME/later"));
        compare("robot");

        context = Optional.of("second");
        compare("alice");
        try (Transport transport = open()) {
            assertThat(transport.namespace())
                    .contains("mine")
                    .contains(kubectl("config", "view", "--minify", "--output=jsonpath={..namespace}"));
        }

        context = Optional.of("third");
        compare("! no context 'third'");

        context = Optional.empty();
        named = Optional.of(home.resolve("last"));
        compare("alice");

        named = Optional.of(home.resolve("absent"));
        compare("! absent cannot be read");

        named = Optional.empty();
        variables.remove("KUBECONFIG");
        write(".kube/config", read("last").replaceAll("(\\w+\\.(crt|key))", "../$1"));
        compare("alice");

        write(".kube/config", read(".kube/config").replace("name: v", "name: u"));
        compare("! appears twice");
    }

    /** kubectl ends too soon for a comparison. */
    @ParameterizedTest
    @CsvSource({"alice, bob", "alice, robot"})
    void credentialsThatExpireAreReplacedOnOpenConnectionsToo(String first, String second) throws Exception {
        write("next.json", expired(first));
        kubeconfig("$DIRECT", "exec: {$PLUGIN, args: [next]}");
        try (Transport transport = open()) {
            assertThat(whoAmI(transport).path("username").asText()).endsWith(first);
            write("next.json", read(second + ".json"));

            assertThat(whoAmI(transport).path("username").asText()).endsWith(second);
        }
    }

    @ParameterizedTest
    @CsvSource({"$DIRECT", "'$DIRECT, tls-server-name: localhost'"})
    void aTokenThatIsRefusedInTheMiddleOfACommandIsReplacedAtOnce(String cluster) throws Exception {
        write("next.json", expired("robot"));
        kubeconfig(cluster, "exec: {$PLUGIN, args: [next]}");
        try (Transport transport = open()) {
            assertThat(transport.get("/api").code()).isEqualTo(200);
            write("next.json", read("rejected.json"));
            assertThat(transport.identifyingToken()).contains("unknown");
            write("next.json", read("robot.json"));

            assertThat(transport.get("/api").code()).isEqualTo(200);
        }
    }

    @Test
    void aWatchTakesTheSameWay(ApiServer server) throws Exception {
        proxy.wantsPassword = false;
        kubeconfig("$FAR, proxy-url: 'socks5://$PROXY'", "token: '$ADMIN'");
        try (Transport transport = open();
                var informer = transport.client().namespaces().inform()) {
            String made = server.newNamespace();

            eventually(() -> assertThat(informer.getStore().listKeys()).contains(made));
        }
    }

    @Test
    void whatCannotBeSentIsRefusedByName() {
        kubeconfig("$DIRECT", "token: '$ADMIN', as: józef");
        assertThatThrownBy(this::open).hasMessageContainingAll("user 'u'", "not printable ASCII");

        kubeconfig("server: 'http://127.0.0.1:$PORT', proxy-url: 'http://$PROXY'", "");
        assertThatThrownBy(this::open).hasMessageContainingAll("cluster 'c'", "http:// server");
    }

    private Outcome compare(String expected) throws Exception {
        forget();
        String printed = kubectl(
                "create",
                "--raw",
                REVIEWS,
                "--filename",
                home.resolve("review.json").toString());
        Outcome theirs = outcome(Management.JSON.readTree(printed).at("/status/userInfo"));
        String theirWords = read("stderr");

        forget();
        JsonNode user = MissingNode.getInstance();
        try (Transport transport = open()) {
            user = whoAmI(transport);
            // A GET has a faster way of its own.
            Answer answer = transport.get("/api/v1/secrets?limit=1");
            if (expected.equals("admin")) {
                assertThat(answer.code()).isEqualTo(200);
            } else {
                assertThat(answer.body())
                        .asString(UTF_8)
                        .contains(user.path("username").asText());
            }
        } catch (ClientException | KubernetesClientException e) {
            refusal = Causes.of(e);
        }
        Outcome ours = outcome(user);

        assertThat(ours).as("kubectl: %s; we: %s", theirWords, refusal).isEqualTo(theirs);
        if (expected.startsWith("!")) {
            assertThat(user.isMissingNode()).isTrue();
            assertThat(refusal).contains(expected.substring(2)).doesNotContain(VALUES.get("ADMIN"));
        } else {
            assertThat(user.path("username").asText()).as(refusal).endsWith(expected);
        }
        return ours;
    }

    private Transport open() {
        return Kubeconfigs.load(named, environment()).open(context, Optional.empty());
    }

    private Environment environment() {
        return new Environment(
                variables, Redirect.appendTo(home.resolve("stderr").toFile()), home.resolve("pod"));
    }

    private static JsonNode whoAmI(Transport transport) throws IOException {
        return Management.JSON
                .readTree(transport.client().raw(REVIEWS, "POST", REVIEW))
                .at("/status/userInfo");
    }

    private String kubectl(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Program.KUBECTL
                .in(Workspace.programs(UserCache.DEFAULT_VERSION))
                .toString()));
        command.addAll(List.of(arguments));
        named.ifPresent(file -> command.add("--kubeconfig=" + file));
        context.ifPresent(name -> command.add("--context=" + name));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectError(environment().standardError());
        builder.environment().clear();
        builder.environment().putAll(variables);
        Process process = builder.start();
        process.getOutputStream().close();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        return process.waitFor() == 0 ? printed : "";
    }

    private void forget() {
        proxy.asked.clear();
        write("calls", "");
        write("stderr", "");
        refusal = "";
    }

    private static Outcome outcome(JsonNode user) throws IOException {
        List<JsonNode> calls = new ArrayList<>();
        for (String call : read("calls").split("\0", -1)) {
            if (!call.isEmpty()) {
                calls.add(Management.JSON.readTree(call));
            }
        }
        return new Outcome(user, Set.copyOf(proxy.asked), calls, read("stderr").contains("session ends soon"));
    }

    private static void kubeconfig(String cluster, String user) {
        write("config", fill("""
                apiVersion: v1
                kind: Config
                current-context: x
                contexts: [{name: x, context: {cluster: c, user: u}}]
                clusters: [{name: c, cluster: {%s}}]
                users: [{name: u, user: {%s}}]
                """.formatted(cluster, user)));
    }

    private static void answer(String name, Map<String, String> status) {
        write(
                name + ".json",
                Management.JSON
                        .createObjectNode()
                        .put("apiVersion", "client.authentication.k8s.io/v1")
                        .put("kind", "ExecCredential")
                        .set("status", Management.JSON.valueToTree(status))
                        .toString());
    }

    private static String expired(String answer) throws IOException {
        return read(answer + ".json")
                .replace("\"status\":{", "\"status\":{\"expirationTimestamp\":\"2001-01-01T00:00:00Z\",");
    }

    private static String fill(String text) {
        return Pattern.compile("\\$([A-Z][A-Z_1]+)")
                .matcher(text)
                .replaceAll(name -> Matcher.quoteReplacement(VALUES.get(name.group(1))));
    }

    private static Path write(String name, String content) {
        return PrivateFiles.write(home.resolve(name), content);
    }

    private static String read(String name) throws IOException {
        return Files.readString(home.resolve(name));
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
