package io.hostplane.bmac.resource;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.common.remote.Json;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** The source of a discovery image. */
@Group("agent-install.openshift.io")
@Version("v1beta1")
@Plural("infraenvs")
public final class InfraEnv extends ExternalResource {
    /**
     * A discovery image.
     *
     * @param url holds a token, and so goes into no message
     */
    public record Iso(String url, Optional<Instant> created) {}

    private Optional<Iso> iso = Optional.empty();

    @JsonSetter("status")
    void readStatus(JsonNode status) {
        iso = text(status.path("isoDownloadURL")).map(url -> new Iso(url, time(status.path("createdTime"))));
    }

    @Override
    void readSpec(JsonNode spec) {
        super.readSpec(Json.object().set("clusterRef", spec.get("clusterRef")));
    }

    public Optional<Iso> iso() {
        return iso;
    }

    /** Whether its Agents belong to one cluster from the start. */
    public boolean namesCluster() {
        return spec().hasNonNull("clusterRef");
    }

    @Override
    Object statusRead() {
        return iso;
    }

    private static Optional<Instant> time(JsonNode value) {
        try {
            return text(value).map(Instant::parse);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
