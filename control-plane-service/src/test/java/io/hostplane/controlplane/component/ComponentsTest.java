package io.hostplane.controlplane.component;

import static org.assertj.core.api.Assertions.assertThat;

import io.hostplane.api.contract.ReservedNames;
import io.hostplane.controlplane.secret.Leaf;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComponentsTest {

    @Test
    void theCertificatesKeepTheirSecretsAndTheirOrder() {
        assertThat(Components.certificates())
                .extracting(Leaf::secret)
                .doesNotHaveDuplicates()
                .containsSubsequence(
                        "etcd-server-tls",
                        "etcd-peer-tls",
                        "etcd-client-tls",
                        "kas-server-crt",
                        "kas-kubelet-client-crt",
                        "kas-aggregator-crt",
                        "kcm-server",
                        "kube-controller-manager-kubeconfig",
                        "scheduler-server",
                        "kube-scheduler-kubeconfig",
                        "konnectivity-cluster",
                        "konnectivity-agent",
                        "admin-kubeconfig",
                        "custom-admin-kubeconfig",
                        "service-network-admin-kubeconfig");
    }

    @Test
    void thePortsKeepTheirStoredNamesAndTheirOrder() {
        assertThat(Components.ALL.stream().flatMap(component -> component.ports().stream()))
                .extracting(Port::key)
                .doesNotHaveDuplicates()
                .containsSubsequence(
                        "etcd-client",
                        "etcd-peer",
                        "etcd-metrics",
                        "kube-apiserver",
                        "kube-controller-manager",
                        "kube-scheduler");
    }

    @Test
    void eachComponentComesAfterItsDependencies() {
        List<String> earlier = new ArrayList<>();
        for (ComponentDefinition component : Components.ALL) {
            assertThat(component.dependencies()).as(component.name()).allMatch(earlier::contains);
            earlier.add(component.name());
        }
    }

    /** hosted-cluster-service copies users' Secrets into the same namespace. */
    @Test
    void theNameOfEveryCertificateIsReserved() {
        assertThat(Components.certificates())
                .extracting(Leaf::secret)
                .allMatch(ReservedNames::isSecret, "is in ReservedNames");
    }
}
