package io.hostplane.controlplane.operation;
import io.hostplane.api.Operation;
import java.util.concurrent.ConcurrentHashMap;
import io.fabric8.kubernetes.client.WatcherException;
import java.util.Set;
import java.util.Map;
import io.hostplane.testing.Minio;
import io.hostplane.testing.Lengthy;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.api.model.ConfigMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.AfterAll;
import io.fabric8.kubernetes.client.Watcher;
import static org.assertj.core.api.Assertions.assertThat;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;

/** The same years, and the same end states, with the service killed as soon as an operation has stored each of its steps. */
@Lengthy
class CrashedOperationsIT extends OperationsTest {
    private final Set<String> survived = ConcurrentHashMap.newKeySet();
    private Watch killer;

    @BeforeAll
    void startKilling() {
        killer = server.client().configMaps().inAnyNamespace().withField("metadata.name", Operation.LEDGER).watch(new Watcher<>() {
            @Override
            public void eventReceived(Action action, ConfigMap ledger) {
                if (survived.addAll(Ledger.read(ledger).tasks.entrySet().stream().map(task -> task.getKey() + " " + task.getValue().step()).toList())) {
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
