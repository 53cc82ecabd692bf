package io.hostplane.ignition.openshift;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.TCPSocketAction;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.v1beta1.reference.NameReference;
import io.hostplane.common.status.Problem;
import io.hostplane.support.workload.Accounts;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.hostplane.support.workload.Mounts;
import io.hostplane.support.workload.PodMonitors;
import io.hostplane.support.workload.PodOptions;
import io.hostplane.support.workload.StaticObjects;
import io.hostplane.support.workload.WorkloadInputs;
import io.hostplane.support.workload.Workloads;
import io.hostplane.text.KubernetesJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds the objects of the ignition server and of its proxy. In each list, the Deployment comes after what it needs. */
final class ServerObjects {
    /** The server's certificate behind the proxy, which the payload makes and its {@code root-ca} signs. */
    private static final String INNER_CERTIFICATE = "ignition-server";

    private static final KubernetesSerialization JSON = KubernetesJson.SHARED;
    private static final StaticObjects FILES = new StaticObjects(ServerObjects.class);

    private ServerObjects() {}

    static List<HasMetadata> server(IgnitionServerInputs inputs) {
        PodSpec pod = FILES.read("server-pod", PodSpec.class);
        Container server = pod.getContainers().get(0);
        server.getArgs()
                .addAll(List.of(
                        "--registry-overrides",
                        inputs.request().registryOverrides(),
                        "--platform",
                        platformName(inputs)));
        if (!inputs.request().healthz()) {
            for (Probe probe : List.of(server.getLivenessProbe(), server.getReadinessProbe())) {
                probe.setTcpSocket(new TCPSocketAction(null, probe.getHttpGet().getPort()));
                probe.setHttpGet(null);
            }
        }
        Volume certificate = new VolumeBuilder()
                .withName("serving-cert")
                .withNewSecret()
                .withSecretName(inputs.hasProxy() ? INNER_CERTIFICATE : Certificates.SERVING)
                .endSecret()
                .build();
        Mounts.add(pod, certificate, "/var/run/secrets/ignition/serving-cert");

        ObjectMeta metadata = inputs.metadata(IgnitionServerInputs.SERVER);
        List<HasMetadata> objects = new ArrayList<>(
                Accounts.withRole(metadata, metadata, List.of(FILES.read("server-rules", PolicyRule[].class))));
        objects.add(deployment(
                inputs, IgnitionServerInputs.SERVER, pod, inputs.request().serverImage()));
        return objects;
    }

    /** The proxy's objects. Its configuration is the same for every cluster, and does not pass through a shell. */
    static List<HasMetadata> proxy(IgnitionServerInputs inputs) {
        String image = inputs.request()
                .proxyImage()
                .orElseThrow(() -> Problem.invalid(
                        "The release %s has no component %s, which the ignition server's proxy runs. Use a release that has."
                                .formatted(inputs.request().releaseImage(), IgnitionServerRequest.PROXY_COMPONENT)));
        ConfigMap configuration = FILES.read("proxy-config", ConfigMap.class);
        configuration.setMetadata(inputs.metadata(IgnitionServerRequest.PROXY_CONFIG_MAP));
        Deployment deployment =
                deployment(inputs, IgnitionServerInputs.PROXY, FILES.read("proxy-pod", PodSpec.class), image);
        // The image's haproxy has this as a file capability, so the kernel does not start it without.
        deployment
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .get(0)
                .getSecurityContext()
                .getCapabilities()
                .setAdd(List.of("NET_BIND_SERVICE"));
        return List.of(Accounts.account(inputs.metadata(IgnitionServerInputs.PROXY)), configuration, deployment);
    }

    static PodMonitor podMonitor(IgnitionServerInputs inputs) {
        PodMonitor monitor = new PodMonitor();
        monitor.setMetadata(inputs.dependentMetadata(IgnitionServerInputs.SERVER));
        monitor.setSpec(PodMonitors.spec(
                inputs.namespace(),
                IgnitionServerInputs.selector(IgnitionServerInputs.SERVER),
                inputs.spec().clusterID()));
        return monitor;
    }

    /** A selector is immutable. So the existing one is reused if it matches our pods, which avoids recreating the Deployment. */
    static void reuseSelector(Deployment desired, Deployment existing) {
        LabelSelector selector = existing.getSpec().getSelector();
        Map<String, String> labels =
                desired.getSpec().getTemplate().getMetadata().getLabels();
        if (selector.getMatchExpressions().isEmpty()
                && labels.entrySet().containsAll(selector.getMatchLabels().entrySet())) {
            desired.getSpec().setSelector(selector);
        }
    }

    private static Deployment deployment(IgnitionServerInputs inputs, String name, PodSpec pod, String image) {
        HostedControlPlaneSpec spec = inputs.spec();
        IgnitionServerRequest request = inputs.request();
        if (NameReference.nameOf(spec.additionalTrustBundle()).isPresent()) {
            Mounts.addTrustBundle(pod);
        }
        WorkloadInputs pods = new WorkloadInputs(
                inputs.namespace(),
                PodOptions.of(inputs.controlPlane()),
                request.releaseImage(),
                request.serverImage(),
                request.user(),
                spec.controllerAvailabilityPolicy(),
                spec.labels(),
                spec.nodeSelector(),
                spec.tolerations());
        return Workloads.deployment(pods, inputs.metadata(name), IgnitionServerInputs.selector(name), pod, image);
    }

    private static String platformName(IgnitionServerInputs inputs) {
        return JSON.convertValue(inputs.spec().platform().type(), String.class);
    }
}
