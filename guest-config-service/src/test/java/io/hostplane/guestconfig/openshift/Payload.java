package io.hostplane.guestconfig.openshift;

import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.apps.DeploymentBuilder;
import io.hostplane.api.contract.Names;
import io.hostplane.common.apply.Secrets;
import io.hostplane.guestconfig.Plane;
import io.hostplane.testing.Registry;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes what a payload's control-plane operator would have made in a control plane's namespace. */
final class Payload {
    static final String VERSION = "4.20.7";

    /** Without a server behind it, the real APIService would hide the CRD that stands for OAuthClient. */
    private static final String LOCAL_OAUTH = """
            apiVersion: apiregistration.k8s.io/v1
            kind: APIService
            metadata: {name: v1.oauth.openshift.io}
            spec: {group: oauth.openshift.io, version: v1, groupPriorityMinimum: 1000, versionPriority: 100}
            """;

    private Payload() {}

    /** Skips the calling test without docker-registry. */
    static String pushRelease() {
        return Registry.shared()
                .pushRelease(
                        VERSION,
                        Set.of(),
                        Set.of(
                                "hypershift",
                                "apiserver-network-proxy",
                                "kubevirt-csi-driver",
                                "csi-node-driver-registrar",
                                "csi-livenessprobe"));
    }

    static void furnish(Plane plane) {
        putPullSecret(plane, Registry.shared().pullSecret());
        putSecret(plane, "ingress-crt", Map.of("tls.crt", "router certificate", "tls.key", "router key"));
        putSecret(plane, "konnectivity-agent", Map.of("tls.crt", "agent certificate", "tls.key", "agent key"));
        putSecret(plane, "kubeadmin-password", Map.of("password", "first"));
        plane.putConfigMap(
                "root-ca", Map.of("ca.crt", Registry.shared().authority().certificatePem()));
        for (String name : List.of("kubelet-client-ca", "konnectivity-ca-bundle", "oauth-master-ca-bundle")) {
            plane.putConfigMap(name, Map.of("ca.crt", name));
        }
        plane.putConfigMap("local-oauth", Map.of("oauth.yaml", LOCAL_OAUTH));
        Guest.AGGREGATED.forEach(name -> putService(plane, name, "ClusterIP"));
        List.of("konnectivity-server", "oauth-openshift").forEach(name -> putService(plane, name, "NodePort"));
    }

    static void putPullSecret(Plane plane, String text) {
        Secret secret = Secrets.of(plane.namespace(), Names.PULL_SECRET, Map.of(Names.PULL_SECRET_KEY, text));
        secret.setType("kubernetes.io/dockerconfigjson");
        plane.put(secret);
    }

    static void putSecret(Plane plane, String name, Map<String, String> entries) {
        plane.put(Secrets.of(plane.namespace(), name, entries));
    }

    static void putDeployment(Plane plane, String name, int replicas, String release) {
        plane.put(new DeploymentBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withNewSpec()
                .withReplicas(replicas)
                .withNewSelector()
                .addToMatchLabels("app", name)
                .endSelector()
                .withNewTemplate()
                .withNewMetadata()
                .addToLabels("app", name)
                .endMetadata()
                .withNewSpec()
                .addNewContainer()
                .withName(name)
                .withImage("none")
                .addNewEnv()
                .withName("OPERATE_ON_RELEASE_IMAGE")
                .withValue(release)
                .endEnv()
                .endContainer()
                .endSpec()
                .endTemplate()
                .endSpec()
                .build());
    }

    private static void putService(Plane plane, String name, String type) {
        plane.put(new ServiceBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .withNewSpec()
                .withType(type)
                .addNewPort()
                .withPort(443)
                .endPort()
                .endSpec()
                .build());
    }
}
