package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.flavour.openshift.manifest.ImageChoice;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.flavour.openshift.manifest.RbacObjects;
import io.hostplane.hostedcluster.platform.spi.Provider;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.pki.Credential;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The Cluster API controllers of an OpenShift cluster. The Kubernetes flavour uses the management cluster's own. */
final class MachineControllers {
    static final String MANAGER = "cluster-api";
    static final String PROVIDER = "capi-provider";
    static final String WEBHOOK_SECRET = "capi-webhooks-tls";

    /** This ClusterRole is installed with Hostplane. All clusters share it, so none owns it. */
    private static final String SHARED_ROLE = "hypershift-cluster-api";

    private static final ImageChoice MANAGER_IMAGE = new ImageChoice("capi-manager-image", "cluster-capi-controllers");

    private MachineControllers() {}

    static List<HasMetadata> manager(OpenShiftInputs inputs) {
        PodSpec pod = Manifests.pod(MANAGER);
        if (inputs.version().isAtLeast(4, 19)) {
            Pods.addArguments(pod, "--feature-gates=MachineSetPreflightChecks=false");
        }
        if (inputs.version().isAtLeast(4, 20)) {
            // The CRDs are shared, and no tenant's manager may migrate them.
            Pods.addArguments(
                    pod,
                    "--skip-crd-migration-phases=StorageVersionMigration",
                    "--skip-crd-migration-phases=CleanupManagedFields");
        }
        List<HasMetadata> objects =
                new ArrayList<>(RbacObjects.account(inputs.cluster(), MANAGER, MANAGER, Manifests.rules(MANAGER)));
        objects.add(sharedRoleBinding(inputs.cluster()));
        objects.add(
                inputs.deployment(MANAGER, Map.of("app", MANAGER, "name", MANAGER), pod, inputs.image(MANAGER_IMAGE)));
        return objects;
    }

    static List<HasMetadata> provider(OpenShiftInputs inputs) {
        return inputs.platform()
                .provider(inputs.version())
                .map(provider -> objects(inputs, provider))
                .orElse(List.of());
    }

    static ClusterRoleBinding sharedRoleBinding(HostedCluster cluster) {
        return RbacObjects.clusterBinding(
                new ObjectMetaBuilder()
                        .withName(SHARED_ROLE + "-" + Names.controlPlaneNamespace(cluster))
                        .build(),
                SHARED_ROLE,
                RbacObjects.subject(cluster, MANAGER),
                RbacObjects.subject(cluster, PROVIDER));
    }

    /** Nothing calls the controllers' webhooks, but they do not start without a certificate. */
    static Secret webhookSecret(HostedCluster cluster, Credential certificate) {
        return Identities.secret(
                cluster,
                WEBHOOK_SECRET,
                Map.of("tls.crt", certificate.certificatePem(), "tls.key", certificate.keyPem()));
    }

    private static List<HasMetadata> objects(OpenShiftInputs inputs, Provider provider) {
        List<PolicyRule> rules = Manifests.rules(PROVIDER);
        rules.addAll(provider.rules());
        Pods.awaitGuest(provider.pod(), inputs.platform().apiServerPort());
        String app = "capi-provider-controller-manager";
        List<HasMetadata> objects = new ArrayList<>(RbacObjects.account(inputs.cluster(), PROVIDER, PROVIDER, rules));
        objects.add(inputs.deployment(
                PROVIDER, Map.of("app", app, "control-plane", app), provider.pod(), inputs.image(provider.image())));
        return objects;
    }
}
