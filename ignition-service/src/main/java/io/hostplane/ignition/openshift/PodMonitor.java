package io.hostplane.ignition.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;

/** What Prometheus scrapes. The API server checks the spec. */
@Group("monitoring.coreos.com")
@Version("v1")
public final class PodMonitor extends CustomResource<JsonNode, JsonNode> implements Namespaced {}
