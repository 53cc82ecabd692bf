package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.hostplane.api.Metadata;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The parts that many of a control plane's objects share. */
final class ObjectParts {
    private ObjectParts() {}

    static ObjectMeta metadata(String namespace, String name) {
        return new ObjectMetaBuilder().withNamespace(namespace).withName(name).build();
    }

    static LabelSelector podsOf(String component) {
        return new LabelSelectorBuilder()
                .addToMatchLabels(Metadata.COMPONENT_LABEL, component)
                .build();
    }

    /** A ClusterIP Service for a component's pods, with their ports by name. */
    static Service service(String namespace, String name, String component, Map<String, Integer> ports) {
        List<ServicePort> named = new TreeMap<>(ports)
                .entrySet().stream()
                        .map(port -> new ServicePortBuilder()
                                .withName(port.getKey())
                                .withProtocol("TCP")
                                .withPort(port.getValue())
                                .withNewTargetPort(port.getValue())
                                .build())
                        .toList();
        return new ServiceBuilder()
                .withMetadata(metadata(namespace, name))
                .withNewSpec()
                .withType("ClusterIP")
                .withSelector(podsOf(component).getMatchLabels())
                .withPorts(named)
                .endSpec()
                .build();
    }
}
