package io.hostplane.controlplane.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.v1beta1.ServicePublishing;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.component.Components;
import io.hostplane.controlplane.component.EtcdServer;
import io.hostplane.controlplane.component.KubeApiServer;
import io.hostplane.controlplane.configuration.SecretFile;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.PortRegistry;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessPlacementTest {
    @TempDir
    Path temporary;

    private ProcessRuntimeProperties properties = new ProcessRuntimeProperties("unused", null, 2, null, 1024, 65_535);

    private ProcessPlacement reserve(String guest, String address, Integer port) {
        var strategy = new ServicePublishing.Strategy(
                ServicePublishing.Type.NODE_PORT, new ServicePublishing.NodePort(address, port), null, null);
        return ProcessPlacement.reserve(
                new GuestDirectory(temporary.resolve(guest)),
                strategy,
                Optional.empty(),
                PortRegistry.in(temporary),
                properties);
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.10, https://127.0.0.10:30443, 127.0.0.10",
        "LocalHost, https://localhost:30443, 127.0.0.1",
        "0:0:0:0:0:0:0:1, https://[::1]:30443, ::1"
    })
    void publishesAnyLoopbackAddress(String address, String url, String listensOn) {
        ProcessPlacement placement = reserve("a", address, 30443);

        assertThat(placement.addresses().published().url()).isEqualTo(url);
        assertThat(placement.host()).isEqualTo(listensOn);
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.10", "0.0.0.0", "api.example", "127.0.0.*", "127.0.0.1 --flag"})
    void refusesEveryOther(String address) {
        assertThatThrownBy(() -> reserve("a", address, null))
                .isInstanceOf(Problem.class)
                .hasMessageContaining("Use 127.0.0.1");
    }

    @Test
    void portsAreKeptAndNotShared() {
        ProcessPlacement first = reserve("a", "127.0.0.1", null);

        assertThat(reserve("a", "127.0.0.1", null).ports()).isEqualTo(first.ports());
        assertThatThrownBy(() -> reserve(
                        "b", "127.0.0.1", first.endpoint(KubeApiServer.PORT).port()))
                .hasMessageContaining("belongs to another cluster");
    }

    @Test
    void behindPublishedPortsOnlyTheApiServerListensOnEveryAddressAndTakesAPortOfTheRange() {
        properties = new ProcessRuntimeProperties("unused", null, 2, "0.0.0.0", 11_871, 11_871);

        ProcessPlacement placement = reserve("a", "127.0.0.1", null);

        assertThat(placement.listensOn(KubeApiServer.PORT).url()).isEqualTo("https://0.0.0.0:11871");
        assertThat(placement.addresses().published().url()).isEqualTo("https://127.0.0.1:11871");
        assertThat(placement.listensOn(EtcdServer.CLIENT_PORT).host()).isEqualTo("127.0.0.1");
        assertThatThrownBy(() -> reserve("b", "127.0.0.1", null))
                .hasMessageContaining("raise hostplane.processes.last-api-server-port");
        assertThatThrownBy(() -> reserve("c", "127.0.0.1", 30_443)).hasMessageContaining("from 11871 to 11871");
    }

    @Test
    void guestsThatNeverBecomeReadyHoldOthersUpOnlyUntilTheirSlotsLapse() {
        AtomicLong now = new AtomicLong();
        StartSlots slots = new StartSlots(2, now::get);
        assertThat(Stream.of("stuck", "stuck too", "stuck", "third").map(slots::take))
                .containsExactly(true, true, true, false);

        now.addAndGet(StartSlots.LAPSE.toNanos());

        assertThat(slots.take("third")).isTrue();
    }

    @Test
    void eachComponentGetsOnlyTheKeysThatItNeeds() {
        Map<String, List<String>> keys =
                Components.describe(Fixtures.settings(Fixtures.controlPlane("{}")), reserve("a", "127.0.0.1", null))
                        .stream()
                        .collect(Collectors.toMap(
                                Component::name,
                                component -> component.files().stream()
                                        .filter(file -> file.entry().matches(".*key|kubeconfig"))
                                        .map(SecretFile::secret)
                                        .toList()));

        assertThat(keys.get("etcd")).containsExactlyInAnyOrder("etcd-server-tls", "etcd-peer-tls");
        assertThat(keys.get("kube-apiserver"))
                .containsExactlyInAnyOrder(
                        "kas-server-crt",
                        "etcd-client-tls",
                        "kas-kubelet-client-crt",
                        "kas-aggregator-crt",
                        "kas-service-account-keys");
        assertThat(keys.get("kube-controller-manager"))
                .containsExactlyInAnyOrder(
                        "kcm-server", "kube-controller-manager-kubeconfig", "kas-service-account-keys", "root-ca");
        assertThat(keys.get("kube-scheduler"))
                .containsExactlyInAnyOrder("scheduler-server", "kube-scheduler-kubeconfig");
    }

    @Test
    void readsFormatVersionOneOfAGuestsRecord() {
        PrivateFiles.write(
                temporary.resolve("guest.json"),
                "{\"formatVersion\":1,\"etcdInitialized\":true,\"releasedBy\":{\"namespace\":\"ns\",\"name\":\"c\"}}");
        GuestDirectory directory = new GuestDirectory(temporary);

        assertThat(directory.data()).isEqualTo(EtcdStorage.Data.LOST);
        assertThat(directory.releasedBy()).contains(new ResourceID("c", "ns"));
    }
}
