package io.hostplane.common.management;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.status.Problem;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What an OpenShift management cluster's configuration says. hosted-cluster-service keeps it in a Secret beside the Leases, where
 * every service follows it.
 *
 * @param httpProxy a URL, or empty; likewise {@code httpsProxy}
 * @param noProxy hosts, domains and ranges, with commas between
 * @param mirrors pairs of source=mirror, in which a source may repeat
 * @param authorities CAs to trust besides the JDK's, as PEM text
 */
public record ManagementSettings(
        String httpProxy, String httpsProxy, String noProxy, List<String> mirrors, String authorities) {
    public static final ManagementSettings NONE = new ManagementSettings("", "", "", List.of(), "");
    public static final String SECRET = "hostplane-management-settings";

    private static final String VERSION_KEY = "formatVersion";
    private static final int VERSION = 1;

    /** Throws a {@link Problem} for a later format. */
    public static ManagementSettings read(Secret stored) {
        UnaryOperator<String> entry = key -> Secrets.text(stored, key).orElse("");
        if (!entry.apply(VERSION_KEY).equals(Integer.toString(VERSION))) {
            throw new Problem(
                    Reasons.BLOCKED,
                    "%s is not of format %d. Run the release that wrote it, or delete it."
                            .formatted(Metadata.describe(stored), VERSION));
        }
        return new ManagementSettings(
                entry.apply("httpProxy"),
                entry.apply("httpsProxy"),
                entry.apply("noProxy"),
                entry.apply("mirrors").lines().toList(),
                entry.apply("authorities"));
    }

    public Secret toSecret(String namespace) {
        return Secrets.of(
                namespace,
                SECRET,
                Map.of(
                        VERSION_KEY,
                        Integer.toString(VERSION),
                        "httpProxy",
                        httpProxy,
                        "httpsProxy",
                        httpsProxy,
                        "noProxy",
                        noProxy,
                        "mirrors",
                        String.join("\n", mirrors),
                        "authorities",
                        authorities));
    }

    /**
     * Sets a control plane container's environment variables: the mirrors if it has their variable, and the proxy
     * unless it has its own.
     */
    public void applyTo(Container container) {
        List<EnvVar> variables = container.getEnv();
        variables.stream()
                .filter(variable -> variable.getName().equals("OPENSHIFT_IMG_OVERRIDES") && !mirrors.isEmpty())
                .forEach(variable -> variable.setValue(String.join(",", mirrors)));
        if ((httpProxy + httpsProxy).isEmpty()
                || variables.stream().anyMatch(variable -> variable.getName().endsWith("_PROXY"))) {
            return;
        }
        Stream.of(
                        Map.entry("HTTP_PROXY", httpProxy),
                        Map.entry("HTTPS_PROXY", httpsProxy),
                        Map.entry("NO_PROXY", (noProxy.isEmpty() ? "" : noProxy + ",") + "kube-apiserver"))
                .filter(variable -> !variable.getValue().isEmpty())
                // The kubelet reads $$ as $, and $(x) as a variable.
                .forEach(variable -> variables.add(
                        new EnvVar(variable.getKey(), variable.getValue().replace("$", "$$"), null)));
    }

    /** Leaves the proxy's password out. */
    @Override
    public String toString() {
        return "ManagementSettings[mirrors=" + mirrors + "]";
    }
}
