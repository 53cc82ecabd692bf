package io.hostplane.hostedcluster.flavour.openshift.payload;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.value.GoDuration;
import io.hostplane.hostedcluster.addon.metrics.MetricsSet;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Manifests;
import io.hostplane.hostedcluster.flavour.openshift.manifest.Pods;
import io.hostplane.hostedcluster.flavour.openshift.manifest.RbacObjects;
import io.hostplane.hostedcluster.fleet.OpenShiftProperties;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.hostedcluster.resource.HyperShiftAnnotations;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.support.workload.Accounts;
import io.hostplane.support.workload.Mounts;
import io.hostplane.support.workload.PodMonitors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The operator from the release, which makes the control plane itself. */
final class ControlPlaneOperator {
    static final String NAME = "control-plane-operator";

    /** The operator and three of the pods that it makes mount this ConfigMap in place of their image's CAs. */
    static final String TRUSTED_AUTHORITIES = "openshift-config-managed-trusted-ca-bundle";

    /** The operator's image holds these programs too. */
    private static final List<String> PROGRAMS = List.of(
            "CONTROL_PLANE_OPERATOR",
            "HOSTED_CLUSTER_CONFIG_OPERATOR",
            "SOCKS5_PROXY",
            "AVAILABILITY_PROBER",
            "TOKEN_MINTER");

    private static final Map<String, String> SELECTOR = Map.of("name", NAME);

    private ControlPlaneOperator() {}

    static List<HasMetadata> objects(OpenShiftInputs inputs) {
        PodSpec pod = pod(inputs);
        List<PolicyRule> rules = Manifests.rules(NAME);
        if (inputs.fleet().openShift().cvoMetricsAccess()) {
            rules.addAll(Manifests.rules("cvo-metrics"));
        }
        inputs.platform().adaptOperator(pod, rules);
        String managedService = inputs.fleet().openShift().managedService();
        if (!managedService.isEmpty()) {
            Pods.setVariable(pod, "MANAGED_SERVICE", managedService);
        }
        List<HasMetadata> objects = new ArrayList<>(RbacObjects.account(inputs.cluster(), NAME, NAME, rules));
        objects.add(trustedAuthorities(inputs));
        objects.add(inputs.deployment(NAME, SELECTOR, pod, inputs.openShift().operatorImage()));
        objects.add(podMonitor(inputs));
        return objects;
    }

    /** Lets the payload's PKI operator approve and sign for this cluster's break-glass signers, and no others. */
    static List<HasMetadata> signingAccess(HostedCluster cluster) {
        return Stream.concat(
                        signerAccess(cluster, "csr-approver", "approve"), signerAccess(cluster, "csr-signer", "sign"))
                .toList();
    }

    /** Lets the Prometheus of an OpenShift management cluster find its targets. */
    static List<HasMetadata> prometheusAccess(HostedCluster cluster) {
        ObjectMeta metadata = Identities.inControlPlane(cluster, "openshift-prometheus");
        return List.of(
                Accounts.role(metadata, Manifests.rules("prometheus")),
                Accounts.binding(
                        metadata,
                        metadata.getName(),
                        new Subject(null, "ServiceAccount", "prometheus-k8s", "openshift-monitoring")));
    }

    private static Stream<HasMetadata> signerAccess(HostedCluster cluster, String role, String verb) {
        String signers = Metadata.GROUP + "/" + Names.controlPlaneNamespace(cluster);
        List<PolicyRule> rules = Manifests.rules(role);
        rules.add(new PolicyRuleBuilder()
                .withApiGroups("certificates.k8s.io")
                .withResources("signers")
                .withResourceNames(signers + ".customer-break-glass", signers + ".sre-break-glass")
                .withVerbs(verb)
                .build());
        return RbacObjects.clusterWide(cluster, role, rules, "control-plane-pki-operator").stream();
    }

    private static PodSpec pod(OpenShiftInputs inputs) {
        HostedCluster cluster = inputs.cluster();
        PodSpec pod = Manifests.pod(NAME);

        OpenShiftProperties properties = inputs.fleet().openShift();
        Pods.addArguments(
                pod,
                "--enable-ci-debug-output=" + properties.ciDebugOutput(),
                "--registry-overrides=" + inputs.registryOverridesFlag(),
                "--image-overrides="
                        + HyperShiftAnnotations.value(cluster, "image-overrides")
                                .orElse(OpenShiftInputs.NO_OVERRIDES));
        PROGRAMS.forEach(program ->
                Pods.addVariable(pod, program + "_IMAGE", inputs.openShift().operatorImage()));
        Pods.addVariable(pod, "OPERATE_ON_RELEASE_IMAGE", inputs.releaseImage());
        Pods.addVariable(
                pod, "DEFAULT_SECURITY_CONTEXT_UID", Long.toString(inputs.user().orElse(OpenShiftInputs.DEFAULT_USER)));
        Pods.addVariable(
                pod,
                "METRICS_SET",
                MetricsSet.of(cluster, inputs.fleet().metricsSet()).toString());
        Pods.setVariable(
                pod,
                "CERT_ROTATION_SCALE",
                GoDuration.reprint(properties.certRotationScale().toMillis() + "ms"));
        if (inputs.fleet().sizing()) {
            Pods.addVariable(pod, "ENABLE_SIZE_TAGGING", "1");
        }
        if (properties.cvoMetricsAccess()) {
            Pods.addVariable(pod, "ENABLE_CVO_MANAGEMENT_CLUSTER_METRICS_ACCESS", "1");
        }
        HyperShiftAnnotations.value(cluster, "certificate-validity")
                .ifPresent(value -> Pods.addVariable(pod, "CERTIFICATE_VALIDITY", value));
        HyperShiftAnnotations.value(cluster, "certificate-renewal")
                .ifPresent(value -> Pods.addVariable(pod, "CERTIFICATE_RENEWAL_PERCENTAGE", value));
        inputs.ingressDomain().ifPresent(domain -> Pods.addVariable(pod, "DEFAULT_INGRESS_DOMAIN", domain));
        if (inputs.spec().additionalTrustBundle() != null) {
            Mounts.addTrustBundle(pod);
        }
        return pod;
    }

    private static ConfigMap trustedAuthorities(OpenShiftInputs inputs) {
        return new ConfigMapBuilder()
                .withMetadata(Identities.inControlPlane(inputs.cluster(), TRUSTED_AUTHORITIES))
                .addToData(Names.CA_BUNDLE_KEY, inputs.trustedAuthorities())
                .build();
    }

    private static ExternalResource podMonitor(OpenShiftInputs inputs) {
        ExternalResource monitor = new ExternalResource.PodMonitor();
        monitor.start(Identities.inControlPlane(inputs.cluster(), "controlplane-operator"))
                .setAll(PodMonitors.spec(
                        inputs.namespace(), SELECTOR, inputs.spec().clusterID()));
        return monitor;
    }
}
