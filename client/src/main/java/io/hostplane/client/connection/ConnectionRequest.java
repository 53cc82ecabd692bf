package io.hostplane.client.connection;

import io.hostplane.client.Progress;
import io.hostplane.client.kubeconfig.Environment;
import io.hostplane.client.kubeconfig.Kubeconfigs;
import io.hostplane.client.kubeconfig.Transport;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Says which management cluster to connect to, and as whom. What is empty is chosen as kubectl chooses it.
 *
 * @param token a bearer token that replaces the kubeconfig's credentials
 * @param namespace the namespace of names that are given without one
 * @param servicesNamespace the namespace in which Hostplane is installed
 */
public record ConnectionRequest(
        Optional<Path> kubeconfig,
        Optional<String> context,
        Optional<String> token,
        Optional<String> namespace,
        String servicesNamespace) {
    public Management open(Environment environment, Progress progress) {
        Transport transport = Kubeconfigs.load(kubeconfig, environment).open(context, token);
        String chosen = namespace
                .or(transport::namespace)
                .filter(name -> !name.isBlank())
                .orElse("clusters");
        return new Management(transport, Management.valid(chosen), Management.valid(servicesNamespace), progress);
    }

    /** Leaves the token out, so that it reaches no log. */
    @Override
    public String toString() {
        return "Connection request for " + kubeconfig.map(Path::toString).orElse("the default kubeconfig");
    }
}
