package io.hostplane.controlplane.operation.handler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.Operation;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.apply.VersionedConfigMap;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class OperationStateTest {
    private static final String FORMAT_1 = """
            {"tasks": {"RESTORE": {"request": "latest", "step": "SEED", "began": "2030-01-01T00:00:00Z",
                                   "stepBegan": "2030-01-01T00:00:01Z", "notes": {"backup": "b"}}},
             "outcomes": {"BACKUP": {"request": "1", "done": true, "message": "m", "at": "2030-01-01T00:00:00Z"}},
             "handled": {"BACKUP": "1"}, "identity": "i", "series": "s",
             "releases": {"completed": "a", "servers": "b", "serversRan": "a", "etcd": "c", "etcdRan": "c", "moving": true},
             "asleep": false, "encryptedWith": "k", "generation": 2, "revision": 5000000000, "incomplete": true,
             "schedule": "@daily", "scheduledUpTo": "2030-01-01T00:00:00Z", "backedUpTo": "2030-01-01T00:00:00Z"}""";

    private static OperationState read(int version, String json) {
        return OperationState.read(VersionedConfigMap.of("ns", Operation.LEDGER, version, Map.of("state.json", json)));
    }

    @Test
    void formatOneIsReadAndWrittenWhole() throws IOException {
        OperationState state = read(1, FORMAT_1);

        assertThat(state.rolloutTarget("asked", false))
                .isEqualTo(new RolloutTarget(
                        "b",
                        EtcdChoice.of("c"),
                        RolloutTarget.Running.ETCD_ALONE,
                        2,
                        OptionalLong.of(5_000_000_000L),
                        RolloutTarget.Trust.ONE_CA,
                        "k",
                        ""));
        ObjectNode released = new ObjectMapper().readValue(FORMAT_1, ObjectNode.class);
        // The next backup follows from the last one's time alone.
        released.remove(List.of("schedule", "scheduledUpTo"));
        assertThat(new ObjectMapper()
                        .readTree(state.toConfigMap("ns").getData().get("state.json"))
                        .properties())
                .containsAll(released.properties());
    }

    @Test
    void theStoredJsonKeepsItsFieldsAndTheirOrder() {
        String stored = """
                {"tasks":{},"outcomes":{},"handled":{"RESTORE":"r","UPGRADE":"a"},"requests":{"RESTORE":["454349e422f0"]},\
                "keys":{"root-ca":"f"},"savedKeys":"d","address":{"host":"api.example","port":6443},\
                "closing":{"cause":"now","since":"2030-01-01T00:00:00Z"},"identity":"i","series":"s",\
                "releases":{"completed":"a","servers":"a","serversRan":"a","etcd":"a","etcdRan":"a","moving":false},\
                "etcdVersion":"%s","asleep":true,"encryptedWith":"k","keptKeys":"READABLE","generation":2,"revision":7,\
                "incomplete":true,"survivor":{"survivor":"etcd-1"},"backedUpTo":"2030-01-01T00:00:00Z"}""".formatted(EtcdVersion.V3_6);

        assertThat(read(1, stored).with(next -> {}).toConfigMap("ns").getData()).containsEntry("state.json", stored);
    }

    @Test
    void aRequestIsNewOnlyOnceWhateverCameAfterIt() {
        OperationState state = read(1, FORMAT_1);
        state = state.with(next -> {
            next.accept(Operation.BACKUP, "2");
            next.accept(Operation.UPGRADE, "a");
        });
        state = OperationState.read(state.toConfigMap("ns")).with(next -> next.accept(Operation.UPGRADE, "b"));

        assertThat(state.isNew(Operation.BACKUP, "1")).isFalse();
        assertThat(state.isNew(Operation.BACKUP, "3")).isTrue();
        assertThat(state.isNew(Operation.RESTORE, "1")).isTrue();
        assertThat(state.isNew(Operation.UPGRADE, "a"))
                .as("A release is no request")
                .isTrue();
    }

    @Test
    void aLaterOrDamagedOneIsNotGuessedAt() {
        assertThatThrownBy(() -> read(2, FORMAT_1)).hasMessageContaining("has format 2");
        assertThatThrownBy(() -> read(1, FORMAT_1.substring(0, 50))).hasMessageContaining("ns/operations is damaged");
    }

    @Test
    void allWaitForARestoreButAnotherAndNoApiServerSeesHalfItsData() {
        OperationState state = read(1, FORMAT_1);

        assertThat(Operation.values())
                .filteredOn(operation -> Precedence.obstacle(operation, state).isEmpty())
                .containsExactly(Operation.RESTORE);
        assertThat(state.with(next -> next.tasks.clear())
                        .rolloutTarget("asked", false)
                        .running())
                .isEqualTo(RolloutTarget.Running.NONE);
    }
}
