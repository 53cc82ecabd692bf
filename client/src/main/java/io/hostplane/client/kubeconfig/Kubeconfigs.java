package io.hostplane.client.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.hostplane.client.ClientException;
import io.hostplane.text.DocumentReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The merged kubeconfig files. If several files have an entry of the same name, the first file's entry wins as a whole. */
public final class Kubeconfigs {
    private final Environment environment;
    private final Optional<Path> named;
    private final Map<String, Entry> contexts = new HashMap<>();
    private final Map<String, Entry> clusters = new HashMap<>();
    private final Map<String, Entry> users = new HashMap<>();
    private Optional<String> current = Optional.empty();

    private Kubeconfigs(Optional<Path> named, Environment environment) {
        this.named = named;
        this.environment = environment;
    }

    /** Reads that file, else those of $KUBECONFIG that exist, else the one in the home directory, else a pod's ServiceAccount. */
    public static Kubeconfigs load(Optional<Path> named, Environment environment) {
        Kubeconfigs merged = new Kubeconfigs(named, environment);
        named.map(List::of)
                .orElseGet(() -> usualFiles(environment))
                .forEach(file -> merged.add(new Entry("the top level", file, read(file))));
        // Unlike in kubectl, a misspelt $KUBECONFIG does not lead to the pod's own cluster.
        if (merged.current.isEmpty()
                && named.isEmpty()
                && environment.variable("KUBECONFIG").isEmpty()) {
            InCluster.kubeconfig(environment).ifPresent(merged::add);
        }
        return merged;
    }

    /**
     * Opens that context, or the current one. If it has a credential plugin, that has run when this returns.
     *
     * @param token stands in for all of the user's credentials
     */
    public Transport open(Optional<String> contextName, Optional<String> token) {
        String name = contextName
                .filter(text -> !text.isEmpty())
                .or(() -> current)
                .orElseThrow(
                        () -> new ClientException(
                                "There is no kubeconfig with a current context. Name the management cluster's with --kubeconfig."));
        Entry context = Optional.ofNullable(contexts.get(name))
                .orElseThrow(() -> new ClientException(
                        "The kubeconfig has no context '%s'. 'kubectl config get-contexts' lists them."
                                .formatted(name)));
        String clusterName = context.text("cluster").orElse("");
        Entry cluster = Optional.ofNullable(clusters.get(clusterName))
                .orElseThrow(() -> context.wrong(
                        "names the cluster '%s', which no kubeconfig has. Add it.".formatted(clusterName)));
        String userName = context.text("user").orElse("");
        Entry user = users.getOrDefault(
                userName, new Entry("user '%s'".formatted(userName), context.file(), MissingNode.getInstance()));

        Server server = Server.of(cluster, environment);
        return new Transport(
                context.file(),
                context.text("namespace"),
                server,
                Impersonation.headers(user),
                Authentication.of(user, () -> renewed(name, userName).orElse(user), token, server, environment));
    }

    /**
     * Runs a kubectl request, which renews an auth-provider's token, and returns the user's entry afterwards. A refresh token may work
     * only once, so its successor must be stored, and kubectl knows how to rewrite its own file.
     */
    private Optional<Entry> renewed(String contextName, String userName) {
        List<String> command = new ArrayList<>(List.of(
                "env", "kubectl", "get", "--raw=/version", "--request-timeout=30s", "--context=" + contextName));
        named.ifPresent(file -> command.add("--kubeconfig=" + file));
        try {
            Process kubectl = environment
                    .process(command)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            kubectl.getOutputStream().close();
            kubectl.onExit().join();
        } catch (IOException e) {
            throw new ClientException("kubectl cannot be run to renew the kubeconfig's id-token: " + e.getMessage(), e);
        }
        return Optional.ofNullable(load(named, environment).users.get(userName));
    }

    private static List<Path> usualFiles(Environment environment) {
        String home = environment.variable("HOME").orElse(System.getProperty("user.home"));
        return environment
                .variable("KUBECONFIG")
                .map(list -> Stream.of(list.split(File.pathSeparator, -1))
                        .filter(name -> !name.isEmpty())
                        .map(Path::of))
                .orElseGet(() -> Stream.of(Path.of(home, ".kube", "config")))
                .filter(file -> !Files.notExists(file))
                .distinct()
                .toList();
    }

    private void add(Entry config) {
        if ((config.exists() && !config.fields().isObject())
                || !config.text("kind").orElse("Config").equals("Config")
                || !config.text("apiVersion").orElse("v1").equals("v1")) {
            throw new ClientException(
                    config.file() + " is no kubeconfig, which has the apiVersion v1 and the kind Config.");
        }
        current = current.or(() -> config.text("current-context"));
        add(config, "context", contexts);
        add(config, "cluster", clusters);
        add(config, "user", users);
    }

    private static void add(Entry config, String kind, Map<String, Entry> merged) {
        Set<String> names = new HashSet<>();
        for (Entry item : config.parts(kind + "s")) {
            String name = item.text("name").orElse("");
            Entry entry = new Entry(
                    "%s '%s'".formatted(kind, name),
                    config.file(),
                    item.part(kind).fields());
            if (!names.add(name)) {
                throw entry.wrong("appears twice. Remove one.");
            }
            merged.putIfAbsent(name, entry);
        }
    }

    private static JsonNode read(Path file) {
        try {
            return DocumentReader.read(new String(Files.readAllBytes(file), UTF_8), "The kubeconfig " + file).stream()
                    .findFirst()
                    .orElse(MissingNode.getInstance());
        } catch (IOException e) {
            throw new ClientException("The kubeconfig %s cannot be read: %s".formatted(file, e), e);
        } catch (IllegalArgumentException e) {
            throw new ClientException(String.valueOf(e.getMessage()), e);
        }
    }
}
