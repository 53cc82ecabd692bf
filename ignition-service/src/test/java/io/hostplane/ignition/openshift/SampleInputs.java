package io.hostplane.ignition.openshift;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.support.workload.IgnitionServerRequest;
import io.hostplane.testing.Examples;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Control planes and orders, as hosted-cluster-service writes them. */
final class SampleInputs {
    static final KubernetesSerialization JSON = new KubernetesSerialization();
    static final String NODE_PORT = Examples.services("{type: NodePort, nodePort: {address: 192.0.2.7}}");
    static final String ROUTE = Examples.services("{type: Route}");
    static final IgnitionServerRequest ORDER = new IgnitionServerRequest(
            "example/release:4",
            "example/hypershift",
            Optional.of("example/haproxy"),
            true,
            "a.example=b.example",
            OptionalLong.of(1001),
            Optional.of("apps.management.test"),
            false);

    private SampleInputs() {}

    /** The example on OpenShift, with JSON merge patches for its spec, in YAML. */
    static HostedControlPlane controlPlane(String namespace, String... specPatches) {
        ObjectNode spec =
                JSON.convertValue(Examples.cluster(namespace, "a", "{}").getSpec(), ObjectNode.class);
        spec.remove("release");
        Examples.merge(
                spec,
                "{releaseImage: 'example/release:4', infraID: a-1, clusterID: 12345678-1234-1234-1234-123456789012, dns: {baseDomain: example.test}, sshKey: {}}");
        Examples.merge(
                spec,
                "{issuerURL: 'https://kubernetes.default.svc', etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume}}}}");
        Stream.of(specPatches).forEach(patch -> Examples.merge(spec, patch));
        HostedControlPlane controlPlane = new HostedControlPlane();
        controlPlane.setMetadata(
                new ObjectMetaBuilder().withNamespace(namespace).withName("a").build());
        controlPlane.setSpec(JSON.convertValue(spec, HostedControlPlaneSpec.class));
        return controlPlane;
    }

    static IgnitionServerInputs of(String... specPatches) {
        return new IgnitionServerInputs(controlPlane("clusters-a", specPatches), ORDER);
    }

    /** A Route's status, from routers that each give a host and an answer, as {@code a.test=True}. */
    static String routers(String... answers) {
        return Stream.of(answers)
                .map(answer -> answer.split("=", -1))
                .map(answer ->
                        "{host: %s, routerName: r, conditions: [{type: Admitted, status: '%s', reason: HostAlreadyClaimed}]}"
                                .formatted(answer[0], answer[1]))
                .collect(joining(", ", "status: {ingress: [", "]}"));
    }
}
