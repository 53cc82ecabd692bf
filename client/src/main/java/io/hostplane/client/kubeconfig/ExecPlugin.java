package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.client.ClientException;
import io.hostplane.text.DocumentReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A user's credential plugin. Its standard error is the user's, so that its warnings and login prompts are seen. */
final class ExecPlugin {
    private static final String V1 = "client.authentication.k8s.io/v1";
    private static final String V1BETA1 = "client.authentication.k8s.io/v1beta1";
    private static final String EXTENSION = "client.authentication.k8s.io/exec";
    private static final String KIND = "ExecCredential";

    private final Entry exec;
    private final Server server;
    private final Environment environment;
    private final String command;
    private final String apiVersion;
    private final String interactiveMode;

    ExecPlugin(Entry exec, Server server, Environment environment) {
        this.exec = exec;
        this.server = server;
        this.environment = environment;
        String named = exec.text("command").orElseThrow(() -> exec.wrong("needs a command."));
        this.command = named.contains("/") ? exec.path("command").orElseThrow().toString() : named;
        this.apiVersion = exec.text("apiVersion")
                .filter(Set.of(V1, V1BETA1)::contains)
                .orElseThrow(() -> exec.wrong("needs the apiVersion %s or %s.".formatted(V1, V1BETA1)));
        this.interactiveMode = exec.text("interactiveMode")
                .or(() -> Optional.of("IfAvailable").filter(unused -> apiVersion.equals(V1BETA1)))
                .filter(Set.of("Never", "IfAvailable", "Always")::contains)
                .orElseThrow(() -> exec.wrong("needs the interactiveMode Never, IfAvailable or Always."));
    }

    Credentials run() {
        try {
            boolean interactive = isInteractive();
            Process process = start(interactive);
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.waitFor() != 0) {
                throw failure("failed with exit code %d.".formatted(process.exitValue()));
            }
            return read(output);
        } catch (IOException e) {
            throw failure("cannot be run (%s).%s"
                    .formatted(
                            e.getMessage(),
                            exec.text("installHint")
                                    .map(hint -> "\n\n" + hint.replaceAll("[\\p{Cc}\\p{Cf}&&[^\t\n]]", " "))
                                    .orElse("")));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ClientException("Interrupted.", e);
        }
    }

    /** Checks whether the standard input is a terminal. The JDK's console also requires that of the output, which may be a pipe. */
    private boolean isInteractive() throws IOException, InterruptedException {
        boolean interactive = !interactiveMode.equals("Never")
                && new ProcessBuilder("sh", "-c", "test -t 0")
                                .redirectInput(Redirect.INHERIT)
                                .start()
                                .waitFor()
                        == 0;
        if (!interactive && interactiveMode.equals("Always")) {
            throw exec.wrong("has the interactiveMode Always, and the standard input is no terminal.");
        }
        return interactive;
    }

    private Process start(boolean interactive) throws IOException {
        List<String> words = new ArrayList<>(List.of(command));
        words.addAll(exec.texts("args"));
        ProcessBuilder builder =
                environment.process(words).redirectInput(interactive ? Redirect.INHERIT : Redirect.PIPE);
        for (Entry variable : exec.parts("env")) {
            builder.environment()
                    .put(
                            variable.text("name")
                                    .filter(name -> !name.contains("="))
                                    .orElseThrow(() -> variable.wrong("needs a name, without '=', for each variable.")),
                            variable.text("value").orElse(""));
        }
        builder.environment().put("KUBERNETES_EXEC_INFO", request(interactive).toString());
        return builder.start();
    }

    private JsonNode request(boolean interactive) {
        ObjectNode request =
                JsonNodeFactory.instance.objectNode().put("kind", KIND).put("apiVersion", apiVersion);
        ObjectNode spec = request.putObject("spec").put("interactive", interactive);
        if (exec.isTrue("provideClusterInfo")) {
            Entry cluster = server.entry();
            ObjectNode info = spec.putObject("cluster");
            Stream.of("server", "tls-server-name", "proxy-url")
                    .forEach(field -> cluster.text(field).ifPresent(value -> info.put(field, value)));
            Stream.of("insecure-skip-tls-verify", "disable-compression")
                    .filter(cluster::isTrue)
                    .forEach(field -> info.put(field, true));
            cluster.pem("certificate-authority")
                    .ifPresent(pem -> info.put("certificate-authority-data", pem.getBytes(UTF_8)));
            info.set(
                    "config",
                    cluster.parts("extensions").stream()
                            .filter(extension -> extension.text("name").equals(Optional.of(EXTENSION)))
                            .flatMap(extension ->
                                    Stream.ofNullable(extension.fields().get("extension")))
                            .findFirst()
                            .orElse(NullNode.getInstance()));
        }
        return request;
    }

    private Credentials read(String output) {
        JsonNode answer;
        try {
            answer = DocumentReader.read(output, "").stream().findFirst().orElse(NullNode.getInstance());
        } catch (IllegalArgumentException e) {
            answer = NullNode.getInstance();
        }
        if (!answer.path("apiVersion").asText().equals(apiVersion)
                || !answer.path("kind").asText(KIND).equals(KIND)) {
            throw failure("must print one %s of the apiVersion %s, and nothing else.".formatted(KIND, apiVersion));
        }
        Entry status = new Entry("the answer to " + exec.title(), exec.file(), answer.path("status"));
        Optional<String> token = status.text("token");
        Optional<String> chain = status.text("clientCertificateData");
        Optional<String> key = status.text("clientKeyData");
        if (chain.isPresent() != key.isPresent() || (token.isEmpty() && chain.isEmpty())) {
            throw failure("must print a token, or a certificate together with its key.");
        }
        try {
            return new Credentials(
                    token.map(it -> Credentials.bearer(it, this::failure)),
                    chain.map(it -> Credentials.Certificate.read(it, key.orElseThrow(), this::failure)),
                    status.text("expirationTimestamp")
                            .map(time -> OffsetDateTime.parse(time).toInstant())
                            .orElse(Instant.MAX));
        } catch (DateTimeParseException e) {
            throw failure("printed an expirationTimestamp that is no time of RFC 3339.");
        }
    }

    private ClientException failure(String complaint) {
        return new ClientException("The kubeconfig's credential plugin %s %s".formatted(command, complaint));
    }
}
