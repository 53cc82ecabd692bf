package io.hostplane.client.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Operation;
import io.hostplane.api.contract.Names;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.connection.ServiceConnection;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.text.PlainText;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The backups that the backup store holds for a cluster's name. They are read through control-plane-service, which alone has the store's
 * keys.
 */
public record StoredBackups(Management management, Management.Name cluster) {
    private static final String SERVICE = "control-plane-service";

    /** The cluster ID is empty if it is not known. */
    public record Entry(String name, String clusterId) {}

    /** A backup, and the HostedCluster, NodePools, Secrets and ConfigMaps that it holds. */
    record Saved(String name, List<ObjectNode> objects, boolean ofEarlierNamespace) {}

    /** Returns the backups, oldest first. If the service does not answer, it returns the list that the service last saw, with a notice. */
    public List<Entry> list() {
        try {
            return listFromService();
        } catch (ClientException unanswered) {
            List<Entry> entries = lastSeen().orElseThrow(() -> unanswered);
            management
                    .progress()
                    .notice(PlainText.of(unanswered.getMessage() + " The list is the one that the service last saw."));
            return entries;
        }
    }

    private List<Entry> listFromService() {
        return ask("").path("backups")
                .valueStream()
                .map(entry -> new Entry(
                        entry.path("name").asText(), entry.path("clusterID").asText()))
                .toList();
    }

    /** Reads the list from the operation state. That copy is up to an hour old, but needs no token and no running service. */
    private Optional<List<Entry>> lastSeen() {
        return Optional.of(management.one(
                        ApiReader.CORE,
                        Names.controlPlaneNamespace(cluster.namespace(), cluster.name()),
                        "configmaps",
                        Operation.LEDGER))
                .filter(Unstructured::exists)
                .map(state -> state.text("/data/" + Operation.BACKUPS_ENTRY)
                        .lines()
                        .filter(line -> !line.isBlank())
                        .map(name -> new Entry(name, ""))
                        .toList());
    }

    Saved read(String backup) {
        JsonNode answer = ask(pathOf(backup));
        List<ObjectNode> objects = new ArrayList<>();
        try {
            for (JsonNode text : answer.path("objects")) {
                objects.add(Management.JSON.readValue(text.asText(), ObjectNode.class));
            }
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
        return new Saved(
                answer.path("name").asText(),
                objects,
                answer.path("ofEarlierNamespace").asBoolean());
    }

    /** Allows the current namespace to restore the backups of this backup's cluster. Returns the backup's name. */
    public String grant(String backup) {
        try (ServiceConnection connection = ServiceConnection.require(management, SERVICE)) {
            return connection
                    .post("/backups/" + cluster + pathOf(backup), Management.JSON.createObjectNode())
                    .path("name")
                    .asText();
        }
    }

    private static String pathOf(String backup) {
        return "/" + URLEncoder.encode(backup, UTF_8);
    }

    private JsonNode ask(String path) {
        try (ServiceConnection connection = ServiceConnection.require(management, SERVICE)) {
            return connection.get("/backups/" + cluster + path);
        }
    }
}
