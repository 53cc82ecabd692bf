package io.hostplane.controlplane.operation.handler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.GuestOptions;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.backup.BackupProperties;
import io.hostplane.controlplane.operation.state.OperationState;
import io.hostplane.controlplane.operation.state.OperationStateBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class BackupPolicyTest {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    private final HostedControlPlane controlPlane = Fixtures.controlPlane("{}");
    private final OperationStateBuilder state = new OperationStateBuilder();
    private Map<String, String> properties = Map.of("hostplane.backup.directory", "unused");

    BackupPolicyTest() {
        state.releases = OperationState.Releases.of("kube-apiserver:v1.34.3");
        state.backedUpTo = NOON;
    }

    private BackupPolicy after(Duration time) {
        BackupProperties fleet = new Binder(new MapConfigurationPropertySource(properties))
                .bindOrCreate("hostplane.backup", BackupProperties.class);
        Observation observed = new Observation(
                controlPlane, state.build(), Optional.empty(), List.of(), fleet, new Scenario(), NOON.plus(time));
        state.closing = BackupPolicy.withClosing(observed).closing().orElse(null);
        return observed.with(state.build()).backupPolicy();
    }

    private void annotate(String name, String value) {
        controlPlane.getMetadata().getAnnotations().put(name, value);
    }

    private String reasonAfter(Duration time) {
        return after(time).backedUp().reason();
    }

    @Test
    void byDefaultOneIsDueEachMidnightAndOverdueAnHourLater() {
        assertThat(after(Duration.ofHours(11)).due(true)).isEmpty();
        assertThat(after(Duration.ofHours(12)).due(true)).contains("scheduled");
        assertThat(reasonAfter(Duration.ofHours(13))).isEqualTo(Reasons.AS_EXPECTED);
        assertThat(reasonAfter(Duration.ofHours(14))).isEqualTo(Reasons.BACKUP_OVERDUE);
    }

    @Test
    void withoutAStoreThereIsNoWayBackAndNoDeletionWaits() {
        properties = Map.of();
        annotate(Operation.LAST_BACKUP_REQUESTED, "now");

        assertThat(after(Duration.ZERO).backedUp().message()).contains("no way back");
        assertThat(after(Duration.ofDays(2)).due(true)).isEmpty();
        assertThat(after(Duration.ofDays(2)).answeredDeletion()).contains("now");
    }

    @Test
    void aMistypedScheduleIsNamedAndTheBackupsGoOn() {
        annotate(Operation.BACKUP_SCHEDULE, "dayly");
        annotate(Operation.BACKUP_RETENTION, "ten");

        assertThatThrownBy(after(Duration.ZERO)::check).hasMessageContaining("'dayly'");
        assertThat(after(Duration.ofDays(1)).due(true)).contains("scheduled");
        assertThat(after(Duration.ofDays(1)).retention()).isEmpty();
    }

    @Test
    void aScheduleThatIsOffLeavesTheLastBackup() {
        annotate(Operation.BACKUP_SCHEDULE, "Off");
        assertThat(after(Duration.ofDays(9)).due(true)).isEmpty();
        assertThat(reasonAfter(Duration.ofDays(9))).isEqualTo(Reasons.BACKUPS_OFF);

        annotate(Operation.LAST_BACKUP_REQUESTED, "now");
        assertThat(after(Duration.ofDays(9)).due(false)).contains("before the deletion");
        assertThat(after(Duration.ofDays(9)).answeredDeletion()).isEmpty();

        state.backedUpTo = NOON.plus(Duration.ofDays(10));
        assertThat(after(Duration.ofDays(10)).answeredDeletion()).contains("now");
        assertThat(after(Duration.ofDays(10)).due(true)).isEmpty();
    }

    @Test
    void aClusterThatWasBackedUpAsItWentToSleepIsNeverOverdue() {
        annotate(Operation.HIBERNATE, "true");
        assertThat(after(Duration.ofHours(1)).due(true)).contains("before the hibernation");
        state.asleep = true;
        assertThat(reasonAfter(Duration.ofDays(30))).isEqualTo(Reasons.BACKUP_OVERDUE);

        state.backedUpTo = NOON.plus(Duration.ofHours(1));
        assertThat(reasonAfter(Duration.ofDays(30))).isEqualTo(Reasons.AS_EXPECTED);
        assertThat(after(Duration.ofDays(30)).due(true)).isEmpty();
    }

    @Test
    void noneIsTakenOfAGuestWhoseCleanUpHasBegun() {
        annotate(GuestOptions.CLEAN_UP_REQUESTED, "now");

        assertThat(after(Duration.ofDays(2)).due(true)).isEmpty();
    }
}
