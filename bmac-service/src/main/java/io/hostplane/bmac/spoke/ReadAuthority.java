package io.hostplane.bmac.spoke;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Reasons;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.common.remote.RemoteApi;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Reads the CA, in PEM, of the server from which the spoke's machines fetch their Ignition. */
public record ReadAuthority() implements SpokeTask<String> {
    record Source(String namespace, String name, String key) {
        ObjectName configMap() {
            return Kind.CONFIG_MAP.named(namespace, name);
        }
    }

    private static final List<Source> SOURCES = List.of(
            new Source("openshift-machine-config-operator", "machine-config-server-ca", "ca-bundle.crt"),
            new Source("kube-system", "root-ca", "ca.crt"),
            new Source("openshift-config", "kube-root-ca", "ca.crt"),
            new Source("openshift-config", "kube-root-ca.crt", "ca.crt"));

    /** The CA goes into an annotation, and an object's annotations may total 256 KiB. */
    private static final int MAX_LENGTH = 64 << 10;

    @Override
    public String run(RemoteApi spoke) {
        for (Source source : SOURCES) {
            Optional<ObjectNode> found = spoke.get(source.configMap());
            if (found.isPresent()) {
                return checked(
                        source,
                        found.get().path("data").path(source.key()).asText("").strip());
            }
        }
        throw new Problem(
                Reasons.NOT_FOUND,
                "It has none of the ConfigMaps %s. Restore one."
                        .formatted(SOURCES.stream()
                                .map(source -> source.configMap().key())
                                .collect(joining(", "))));
    }

    static String checked(Source source, String pem) {
        Function<String, Problem> refusal = complaint -> Problem.invalid(
                "The entry '%s' of its %s %s. Correct it.".formatted(source.key(), source.configMap(), complaint));
        if (pem.length() > MAX_LENGTH) {
            throw refusal.apply("is larger than 64 KiB");
        }
        try {
            Pem.readCertificates(pem);
            return pem;
        } catch (InvalidPemException e) {
            throw refusal.apply(requireNonNull(e.getMessage()));
        }
    }
}
