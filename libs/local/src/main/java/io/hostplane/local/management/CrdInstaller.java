package io.hostplane.local.management;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.crd.Crds;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.local.LocalException;
import io.hostplane.local.process.StartupDeadline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Installs CRDs and waits until they are served. */
public final class CrdInstaller {
    private static final String FIELD_MANAGER = "hostplane-crds";

    private final KubernetesClient client;
    private final StartupDeadline deadline;

    public CrdInstaller(KubernetesClient client) {
        this(client, StartupDeadline.blind());
    }

    public CrdInstaller(KubernetesClient client, StartupDeadline deadline) {
        this.client = client;
        this.deadline = deadline;
    }

    /** Installs the given CRDs, whatever is there. */
    public void replace(List<CustomResourceDefinition> crds) {
        crds.forEach(CrdInstaller::addContractLabel);
        crds.forEach(crd -> send(crd, () -> client.resource(crd).unlock().createOr(existing -> existing.update())));
        awaitServed(crds);
    }

    /** Installs or updates Hostplane's own CRDs, except those whose schema somebody else has written. */
    public void installOurs() {
        List<CustomResourceDefinition> crds = Crds.all();
        for (CustomResourceDefinition crd : crds) {
            CustomResourceDefinition existing = client.resource(crd).get();
            if (existing == null || isOurs(existing)) {
                send(
                        crd,
                        () -> client.resource(crd)
                                .fieldManager(FIELD_MANAGER)
                                .forceConflicts()
                                .serverSideApply());
            }
        }
        awaitServed(crds);
    }

    /** Cluster API finds a control plane's version by a label that HyperShift's files lack, and its installer adds. */
    private static void addContractLabel(CustomResourceDefinition crd) {
        if (HasMetadata.getFullResourceName(HostedControlPlane.class)
                .equals(crd.getMetadata().getName())) {
            crd.getMetadata()
                    .getLabels()
                    .putIfAbsent(Crds.CONTRACT_LABEL, HasMetadata.getVersion(HostedControlPlane.class));
        }
    }

    private static boolean isOurs(CustomResourceDefinition crd) {
        return crd.getMetadata().getManagedFields().stream()
                .filter(entry -> entry.getFieldsV1().getAdditionalProperties().get("f:spec") instanceof Map<?, ?> spec
                        && spec.containsKey("f:versions"))
                .map(ManagedFieldsEntry::getManager)
                .toList()
                .equals(List.of(FIELD_MANAGER));
    }

    private static void send(CustomResourceDefinition crd, Runnable request) {
        try {
            request.run();
        } catch (KubernetesClientException e) {
            String reason =
                    e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage();
            throw new LocalException(
                    "The API server refused the CRD " + crd.getMetadata().getName() + ": " + reason, e);
        }
    }

    private void awaitServed(List<CustomResourceDefinition> crds) {
        for (CustomResourceDefinition crd : crds) {
            if (!deadline.until(
                    "the CRD " + crd.getMetadata().getName(),
                    Duration.ofSeconds(60),
                    () -> isEstablished(client.resource(crd).get()))) {
                throw new LocalException(
                        "The CRD " + crd.getMetadata().getName() + " is not served after 60 s. Its status says why.");
            }
        }
    }

    private static boolean isEstablished(@Nullable CustomResourceDefinition crd) {
        return crd != null
                && crd.getStatus() != null
                && crd.getStatus().getConditions() != null
                && crd.getStatus().getConditions().stream()
                        .anyMatch(condition -> condition.getType().equals("Established")
                                && condition.getStatus().equals("True"));
    }
}
