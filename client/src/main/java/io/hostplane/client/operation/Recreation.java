package io.hostplane.client.operation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.text.PlainText;
import java.net.HttpURLConnection;

/** Creates a deleted cluster again, from the objects in its backup. */
record Recreation(Management management, Management.Name cluster, StoredBackups.Saved backup) {
    /** Creates the objects that are missing. The HostedCluster comes last, so that an interrupted run can be repeated. */
    void create(String request, boolean hasNamespace) {
        ObjectNode hostedCluster = backup.objects().stream()
                .filter(object -> object.path("kind").asText().equals(HasMetadata.getKind(HostedCluster.class)))
                .findFirst()
                .orElseThrow(() -> new ClientException(
                        "Backup %s holds no HostedCluster. Apply the cluster's manifest with the annotation %s: %1$s."
                                .formatted(backup.name(), annotation())));
        hostedCluster.withObject("/metadata/annotations").put(annotation(), request);
        if (!hasNamespace) {
            management
                    .client()
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(cluster.namespace())
                            .endMetadata()
                            .build())
                    .create();
        }
        if (backup.ofEarlierNamespace()) {
            new StoredBackups(management, cluster).grant(backup.name());
        }
        backup.objects().stream()
                .filter(object -> !object.equals(hostedCluster))
                .forEach(this::createIfAbsent);
        create(hostedCluster);
    }

    private void createIfAbsent(ObjectNode object) {
        try {
            create(object);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                throw e;
            }
            management.progress().notice(PlainText.of(describe(object) + " exists, and stays as it is."));
        }
    }

    private void create(ObjectNode object) {
        management
                .client()
                .resource(Management.JSON.convertValue(object, GenericKubernetesResource.class))
                .inNamespace(cluster.namespace())
                .create();
        management.progress().notice(PlainText.of("Created " + describe(object)));
    }

    private String describe(ObjectNode object) {
        return "%s %s/%s"
                .formatted(
                        object.path("kind").asText(),
                        cluster.namespace(),
                        object.at("/metadata/name").asText());
    }

    private static String annotation() {
        return Operation.RESTORE.annotation().orElseThrow();
    }
}
