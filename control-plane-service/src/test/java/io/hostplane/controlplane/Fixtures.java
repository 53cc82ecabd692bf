package io.hostplane.controlplane;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.configuration.Provided;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.testing.Examples;
import java.util.List;

/** A HostedControlPlane as the API server would return it. */
public final class Fixtures {
    public static final Provided NOTHING_PROVIDED = new Provided(List.of(), List.of());

    private Fixtures() {}

    /** Reads a spec that names no Secret or ConfigMap, for a cluster on which no operation is under way. */
    public static Settings settings(HostedControlPlane controlPlane) {
        return settings(controlPlane, RolloutTarget.of(controlPlane.getSpec().releaseImage()));
    }

    public static Settings settings(HostedControlPlane controlPlane, RolloutTarget target) {
        return Settings.of(controlPlane, NOTHING_PROVIDED, target, Components.ALL);
    }

    public static HostedControlPlane controlPlane(String specPatch) {
        KubernetesSerialization yaml = new KubernetesSerialization();
        ObjectNode json = yaml.unmarshal("""
                metadata: {namespace: clusters-c, name: c, generation: 1}
                spec:
                  releaseImage: kube-apiserver:v1.34.3
                  platform: {type: None}
                  pullSecret: {name: pull-secret}
                  sshKey: {name: ""}
                  dns: {baseDomain: ""}
                  capabilities: {}
                  infraID: c-12345
                  issuerURL: https://kubernetes.default.svc
                  controllerAvailabilityPolicy: SingleReplica
                  etcd: {managementType: Managed, managed: {storage: {type: PersistentVolume, persistentVolume: {size: 8Gi}}}}
                  networking: {networkType: Other, clusterNetwork: [{cidr: 10.132.0.0/14}], serviceNetwork: [{cidr: 172.31.0.0/16}]}
                  """, ObjectNode.class);
        Examples.merge(json.withObject("/spec"), Examples.services("{type: NodePort, nodePort: {address: 127.0.0.1}}"));
        Examples.merge(json.withObject("/spec"), specPatch);
        return yaml.convertValue(json, HostedControlPlane.class);
    }
}
