package io.hostplane.hostedcluster.addon.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.fabric8.zjsonpatch.JsonDiff;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.client.UnreadableResources;
import io.hostplane.common.status.Events;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.hostedcluster.cluster.ClusterValidator;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.nodepool.PoolChecks;
import io.hostplane.hostedcluster.platform.kubevirt.VirtualMachinePatches;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Answers the API server's AdmissionReviews. Any replica can: it reads no cache and writes nothing. */
@Component
final class Reviews {

    private static final int UNPROCESSABLE = 422;

    private final KubernetesClient client;
    private final KubernetesSerialization json;
    private final ClusterValidator validator;
    private final Flavours flavours;
    private final WebhookProperties properties;

    Reviews(KubernetesClient client, ClusterValidator validator, Flavours flavours, WebhookProperties properties) {
        this.client = client;
        this.json = client.getKubernetesSerialization();
        this.validator = validator;
        this.flavours = flavours;
        this.properties = properties;
    }

    ObjectNode complete(JsonNode request) {
        ObjectNode object = request.path("object").deepCopy();
        ObjectNode spec = object.withObjectProperty("spec");
        try {
            if (isCluster(request)) {
                Defaults.ofCluster(
                        spec, properties.defaultRelease(), request.path("uid").asText());
            } else {
                Defaults.ofPool(
                        spec, clusterOf(request).map(cluster -> json.convertValue(cluster.getSpec(), JsonNode.class)));
            }
        } catch (UnsupportedOperationException wrongShape) {
            // The CRD refuses it next, and names the field.
            return allowed();
        }
        byte[] patch = JsonDiff.asJson(request.get("object"), object).toString().getBytes(UTF_8);
        return allowed().put("patchType", "JSONPatch").put("patch", patch);
    }

    /** Refuses only the problems that the change causes. Otherwise an invalid resource could be neither fixed step by step nor paused. */
    ObjectNode validate(JsonNode request) {
        JsonNode old = request.path("oldObject");
        Problems found = problems(request, request.path("object"));
        List<Problem> caused = found.newSince(old.isObject() ? problems(request, old) : new Problems());
        ObjectNode response = allowed();
        List<String> refusals = new ArrayList<>();
        for (Problem problem : found.all()) {
            boolean ofTheSpec = !List.of(Reasons.CRD_NOT_INSTALLED, Reasons.NOT_FOUND, Reasons.RECONCILIATION_ERROR)
                    .contains(problem.reason());
            String message = Events.publishable(problem.message());
            if (ofTheSpec && caused.contains(problem)) {
                refusals.add(message);
            } else {
                response.withArrayProperty("warnings").add(message.replaceAll("\\p{Cntrl}", " "));
            }
        }
        if (!refusals.isEmpty()) {
            response.put("allowed", false)
                    .putObject("status")
                    .put("code", UNPROCESSABLE)
                    .put("message", String.join(" ", refusals));
        }
        return response;
    }

    private Problems problems(JsonNode request, JsonNode object) {
        Problems problems = new Problems();
        CustomResource<?, ?> resource = isCluster(request)
                ? json.convertValue(object, HostedCluster.class)
                : json.convertValue(object, NodePool.class);
        if (!problems.run(() -> UnreadableResources.requireReadable(resource))) {
            return problems;
        }
        problems.run(() -> VirtualMachinePatches.requireWellFormed(resource));
        if (resource instanceof HostedCluster cluster) {
            // Routes count as served, since a router may be installed later.
            validator.check(
                    cluster,
                    Optional.ofNullable(
                            request.at("/oldObject/spec/release/image").textValue()),
                    true,
                    problems);
            flavours.of(cluster).checkRelease(cluster, problems);
        } else if (resource instanceof NodePool pool) {
            Optional<HostedCluster> cluster =
                    problems.attempt(() -> clusterOf(request).orElseThrow(Reviews::noCluster));
            PoolChecks.run(pool, flavours.of(pool), cluster, problems);
        }
        return problems;
    }

    private Optional<HostedCluster> clusterOf(JsonNode request) {
        String namespace = request.path("namespace").asText();
        return Optional.of(request.at("/object/spec/clusterName").asText())
                .filter(name -> (namespace + "/" + name).matches("[-a-z0-9]{1,63}/[a-z0-9][-.a-z0-9]{0,252}"))
                .map(name -> client.resources(HostedCluster.class)
                        .inNamespace(namespace)
                        .withName(name)
                        .get())
                .filter(cluster -> cluster.getSpec() != null);
    }

    private static Problem noCluster() {
        return new Problem(
                Reasons.NOT_FOUND, "spec.clusterName names no HostedCluster of this namespace. The pool waits for it.");
    }

    private static boolean isCluster(JsonNode request) {
        return request.at("/kind/kind").asText().equals("HostedCluster");
    }

    private static ObjectNode allowed() {
        return JsonNodeFactory.instance.objectNode().put("allowed", true);
    }
}
