package io.hostplane.controlplane.configuration;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.contract.Names;
import io.hostplane.common.status.Problem;
import io.hostplane.pki.InvalidPemException;
import io.hostplane.pki.Pem;
import java.util.Collection;
import java.util.stream.Collectors;

/** The Secrets and ConfigMaps that a configuration names, as far as they exist. */
public record Provided(Collection<Secret> secrets, Collection<ConfigMap> configMaps) {

    Secret secret(String field, String name) {
        return secrets.stream()
                .filter(secret -> secret.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new Problem(
                        Reasons.SECRET_NOT_FOUND,
                        "Secret %s, which %s names, does not exist. Create it.".formatted(name, field)));
    }

    ConfigMap configMap(String field, String name) {
        return configMaps.stream()
                .filter(configMap -> configMap.getMetadata().getName().equals(name))
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        "ConfigMap %s, which %s names, does not exist. Create it.".formatted(name, field)));
    }

    /** The CAs in a ConfigMap, as PEM with nothing between them. */
    String authorities(String field, String name) {
        ConfigMap bundle = configMap(field, name);
        try {
            return Pem.readCertificates(bundle.getData().getOrDefault(Names.CA_BUNDLE_KEY, "")).stream()
                    .map(Pem::write)
                    .collect(Collectors.joining());
        } catch (InvalidPemException e) {
            throw Problem.invalid("%s needs PEM certificates in the entry %s, but %s %s. Put them there."
                    .formatted(field, Names.CA_BUNDLE_KEY, Metadata.describe(bundle), e.getMessage()));
        }
    }

    @Override
    public String toString() {
        return secrets.size() + " Secrets, " + configMaps.size() + " ConfigMaps";
    }
}
