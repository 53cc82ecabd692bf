package io.hostplane.bmac.reconciler;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.bmac.plan.HostEffects;
import io.hostplane.bmac.resource.Agent;
import io.hostplane.bmac.resource.BareMetalHost;
import io.hostplane.bmac.resource.ClusterDeployment;
import io.hostplane.bmac.resource.MetadataKeys;
import io.hostplane.bmac.spoke.SpokeTask;
import io.hostplane.bmac.spoke.Spokes;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.controller.Wakeups;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.remote.Access;
import io.hostplane.common.spec.UserKeys;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Makes one reconciliation's requests to Secrets and to spoke clusters. */
final class LiveHostEffects implements HostEffects {
    private static final String KUBECONFIG = "kubeconfig";
    private static final String BMC = "bmc";

    private final Context<BareMetalHost> context;
    private final BareMetalHost host;
    private final Spokes spokes;
    private final Set<String> unread = new HashSet<>(Set.of(KUBECONFIG, BMC));

    LiveHostEffects(Context<BareMetalHost> context, Spokes spokes) {
        this.context = context;
        this.host = context.getPrimaryResource();
        this.spokes = spokes;
    }

    @Override
    public <T> Optional<T> inSpoke(ResourceID cluster, SpokeTask<T> task) {
        String namespace = cluster.getNamespace().orElseThrow();
        Optional<ClusterDeployment> deployment = Caches.of(context).cluster(cluster);
        String name =
                deployment.flatMap(ClusterDeployment::kubeconfigName).orElse(cluster.getName() + "-admin-kubeconfig");
        try {
            Access access = Access.of(secret(KUBECONFIG, namespace, name), KUBECONFIG);
            if (deployment.filter(ClusterDeployment::hosted).isPresent()) {
                // Its public address may be out of the management cluster's reach.
                access = access.at("https://kube-apiserver.%s.svc:6443".formatted(namespace));
            }
            return spokes.outcome(access, task, Wakeups.of(context));
        } catch (Problem problem) {
            throw new Problem(
                    problem.reason(),
                    "The cluster %s/%s: %s".formatted(namespace, cluster.getName(), problem.message()));
        }
    }

    @Override
    public String fencingSecret(Agent agent) {
        JsonNode bmc = host.spec().path(BMC);
        if (bmc.path("credentialsName").asText("").isEmpty()) {
            throw Problem.invalid("%s has the annotation %s, but no spec.bmc.credentialsName. Add it."
                    .formatted(Metadata.describe(host), MetadataKeys.CREATE_FENCING_SECRET));
        }
        Secret credentials =
                secret(BMC, host.namespace(), bmc.path("credentialsName").asText());
        Secret fencing = Secrets.of(
                host.namespace(),
                agent.name() + "-fencing-credentials",
                Map.of(
                        "address",
                        bmc.path("address").asText(""),
                        "username",
                        new String(UserKeys.entry(credentials, "username"), UTF_8),
                        "password",
                        new String(UserKeys.entry(credentials, "password"), UTF_8),
                        "certificateVerification",
                        bmc.path("disableCertificateVerification").asBoolean() ? "Disabled" : "Enabled"));
        fencing.getMetadata().getLabels().putAll(MetadataKeys.SECRET_LABELS);
        fencing.addOwnerReference(agent);
        return new Applier(context).createOrUpdate(fencing).getMetadata().getName();
    }

    /** Stops watching the Secrets that this reconciliation did not read. */
    void release() {
        unread.forEach(purpose -> ReferencedObjects.read(context, Secret.class, purpose, Set.of()));
    }

    private Secret secret(String purpose, String namespace, String name) {
        ResourceID id = new ResourceID(name, namespace);
        Secret secret = ReferencedObjects.read(context, Secret.class, purpose, Set.of(id))
                .get(id);
        boolean first = unread.remove(purpose);
        if (secret == null) {
            throw new Problem(
                    Reasons.SECRET_NOT_FOUND, "Secret %s/%s does not exist. Create it.".formatted(namespace, name));
        }
        Map<String, String> missing = new TreeMap<>(MetadataKeys.SECRET_LABELS);
        missing.keySet().removeIf(label -> Metadata.label(secret, label).isPresent());
        if (first && !missing.isEmpty()) {
            MergePatch.sendIfUnchanged(context.getClient(), secret, Map.of("metadata", Map.of("labels", missing)));
        }
        return secret;
    }
}
