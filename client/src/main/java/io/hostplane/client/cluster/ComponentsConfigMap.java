package io.hostplane.client.cluster;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.client.ClientException;
import io.hostplane.client.Yaml;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The ConfigMap, named by {@code hostplane.io/components}, that holds the Service annotations of a new cluster. */
record ComponentsConfigMap(Management.Name cluster) {
    String name() {
        return cluster.name() + "-components";
    }

    ObjectNode manifest(Map<String, String> serviceAnnotations) {
        serviceAnnotations.keySet().stream()
                .filter(name ->
                        !name.matches("(?!hostplane\\.io/)([-.a-z0-9]{1,253}/)?\\p{Alnum}([-.\\w]{0,61}\\p{Alnum})?"))
                .findFirst()
                .ifPresent(name -> {
                    throw new ClientException(
                            "--service-annotation: '%s' is no name that you can set. Write it like example.com/name=value."
                                    .formatted(name));
                });
        ObjectNode file = Management.JSON.createObjectNode().put("formatVersion", 1);
        for (String component : List.of("kube-apiserver", "konnectivity-server")) {
            file.withObject("/components/" + component)
                    .set("serviceAnnotations", Management.JSON.valueToTree(serviceAnnotations));
        }
        ObjectNode configMap = Manifests.object(ConfigMap.class, new Management.Name(cluster.namespace(), name()));
        configMap.withObject("/metadata/annotations").put(Manifests.MADE_FOR, cluster.name());
        configMap.putObject("data").put("components.yaml", Yaml.of(file));
        return configMap;
    }

    /** Creates the ConfigMap, and replaces one that an earlier cluster of this name has left behind. */
    void create(Management management, ObjectNode manifest) {
        removeIfUnused(management);
        if (read(management).exists()) {
            throw new ClientException(
                    "ConfigMap %s/%s exists. Put the Service annotations there and name it in %s, or choose another name for the cluster."
                            .formatted(cluster.namespace(), name(), ControlPlaneOptions.COMPONENTS));
        }
        Manifests.send(management, ConfigMap.class, manifest, false);
    }

    /** Deletes the ConfigMap if it was created for this cluster and no cluster refers to it. */
    void removeIfUnused(Management management) {
        if (read(management).annotation(Manifests.MADE_FOR).equals(Optional.of(cluster.name()))
                && management.all(ApiReader.HYPERSHIFT, cluster.namespace(), "hostedclusters").stream()
                        .noneMatch(this::isNamedBy)) {
            management
                    .client()
                    .configMaps()
                    .inNamespace(cluster.namespace())
                    .withName(name())
                    .delete();
        }
    }

    boolean isNamedBy(Unstructured hostedCluster) {
        return hostedCluster
                .annotation(ControlPlaneOptions.COMPONENTS)
                .map(String::strip)
                .equals(Optional.of(name()));
    }

    private Unstructured read(Management management) {
        return management.one(ApiReader.CORE, cluster.namespace(), "configmaps", name());
    }
}
