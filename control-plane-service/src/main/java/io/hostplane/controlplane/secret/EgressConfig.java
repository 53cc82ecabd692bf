package io.hostplane.controlplane.secret;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.common.apply.Secrets;
import io.hostplane.controlplane.configuration.SecretFile;
import java.util.Map;

/** Sends the API server's traffic for nodes, pods and Services through the konnectivity server beside it. */
public final class EgressConfig {
    public static final SecretFile FILE = new SecretFile("kas-egress-selector-config", "config.yaml");

    /** Both programs must see this directory. */
    public static final String SOCKET_DIRECTORY = "/run/konnectivity";

    public static final String SOCKET = SOCKET_DIRECTORY + "/server.sock";

    private EgressConfig() {}

    static Secret secret(String namespace) {
        ObjectNode config = JsonNodeFactory.instance
                .objectNode()
                .put("apiVersion", "apiserver.k8s.io/v1beta1")
                .put("kind", "EgressSelectorConfiguration");
        config.putArray("egressSelections")
                .addObject()
                .put("name", "cluster")
                .putObject("connection")
                .put("proxyProtocol", "GRPC")
                .putObject("transport")
                .putObject("uds")
                .put("udsName", SOCKET);
        return Secrets.of(namespace, FILE.secret(), Map.of(FILE.entry(), config.toString()));
    }
}
