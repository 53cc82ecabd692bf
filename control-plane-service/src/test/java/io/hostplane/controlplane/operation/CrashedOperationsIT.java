package io.hostplane.controlplane.operation;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.hostplane.api.Operation;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.testing.Lengthy;
import io.hostplane.testing.Minio;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The same years, and the same end states, with the service killed as soon as an operation has stored each of its steps. */
@Lengthy
class CrashedOperationsIT extends OperationsTest {
    private final Set<String> survived = ConcurrentHashMap.newKeySet();
    private Watch killer;

    @BeforeAll
    void startKilling() {
        // Without a version, the server would need a feature that etcd 3.4 lacks.
        String now = server.client()
                .configMaps()
                .inAnyNamespace()
                .list()
                .getMetadata()
                .getResourceVersion();
        killer = server.client()
                .configMaps()
                .inAnyNamespace()
                .withField("metadata.name", Operation.LEDGER)
                .withResourceVersion(now)
                .watch(new Watcher<>() {
                    @Override
                    public void eventReceived(Action action, ConfigMap state) {
                        if (survived.addAll(OperationState.read(state).tasks().entrySet().stream()
                                .map(task ->
                                        task.getKey() + " " + task.getValue().step())
                                .toList())) {
                            service.whileDead(() -> {}, Map.of());
                        }
                    }

                    @Override
                    public void onClose(WatcherException cause) {}
                });
    }

    @AfterAll
    void stopKilling() {
        killer.close();
        assertThat(survived).hasSizeGreaterThanOrEqualTo(Minio.isInstalled() ? 37 : 19);
    }
}
