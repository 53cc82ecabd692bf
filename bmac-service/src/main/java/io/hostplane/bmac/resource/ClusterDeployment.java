package io.hostplane.bmac.resource;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import io.hostplane.api.Metadata;
import java.util.Optional;

/** A spoke cluster. */
@Group("hive.openshift.io")
@Version("v1")
@Plural("clusterdeployments")
public final class ClusterDeployment extends ExternalResource {
    @Override
    void readSpec(JsonNode spec) {
        super.readSpec(
                spec instanceof ObjectNode whole
                        ? whole.retain("installed", "clusterInstallRef", "clusterMetadata")
                        : spec);
    }

    public boolean installed() {
        return spec().path("installed").asBoolean();
    }

    /** The name of its AgentClusterInstall. */
    public Optional<String> installName() {
        return text(spec().at("/clusterInstallRef/name"));
    }

    public Optional<String> kubeconfigName() {
        return text(spec().at("/clusterMetadata/adminKubeconfigSecretRef/name"));
    }

    /** Whether its control plane runs in its namespace, as the Agent platform's does. */
    public boolean hosted() {
        return Metadata.label(this, "agentClusterRef").isPresent();
    }

    @Override
    Object statusRead() {
        return "";
    }
}
