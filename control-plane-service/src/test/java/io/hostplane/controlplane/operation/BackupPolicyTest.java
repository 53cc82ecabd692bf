package io.hostplane.controlplane.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.GuestOptions;
import io.hostplane.api.Operation;
import io.hostplane.api.Reasons;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.controlplane.Fixtures;
import io.hostplane.controlplane.backup.BackupProperties;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class BackupPolicyTest {
    private static final Instant NOON = Instant.parse("2030-01-01T12:00:00Z");

    private final HostedControlPlane controlPlane = Fixtures.controlPlane("{}");
    private final OperationState ledger = new OperationState();
    private Map<String, String> properties = Map.of("hostplane.backup.directory", "unused");

    BackupPolicyTest() {
        ledger.releases = OperationState.Releases.of("kube-apiserver:v1.34.3");
        ledger.backedUpTo = NOON;
    }

    private BackupPolicy after(Duration time) {
        BackupProperties fleet = new Binder(new MapConfigurationPropertySource(properties))
                .bindOrCreate("hostplane.backup", BackupProperties.class);
        BackupPolicy policy = BackupPolicy.of(fleet, controlPlane, ledger, NOON.plus(time));
        policy.noteClosing();
        return policy;
    }

    private void annotate(String name, String value) {
        controlPlane.getMetadata().getAnnotations().put(name, value);
    }

    private String reasonAfter(Duration time) {
        return BackupSurvey.backedUp(after(time)).reason();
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

        assertThat(BackupSurvey.backedUp(after(Duration.ZERO)).message()).contains("no way back");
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

        ledger.backedUpTo = NOON.plus(Duration.ofDays(10));
        assertThat(after(Duration.ofDays(10)).answeredDeletion()).contains("now");
        assertThat(after(Duration.ofDays(10)).due(true)).isEmpty();
    }

    @Test
    void aClusterThatWasBackedUpAsItWentToSleepIsNeverOverdue() {
        annotate(Operation.HIBERNATE, "true");
        assertThat(after(Duration.ofHours(1)).due(true)).contains("before the hibernation");
        ledger.asleep = true;
        assertThat(reasonAfter(Duration.ofDays(30))).isEqualTo(Reasons.BACKUP_OVERDUE);

        ledger.backedUpTo = NOON.plus(Duration.ofHours(1));
        assertThat(reasonAfter(Duration.ofDays(30))).isEqualTo(Reasons.AS_EXPECTED);
        assertThat(after(Duration.ofDays(30)).due(true)).isEmpty();
    }

    @Test
    void noneIsTakenOfAGuestWhoseCleanUpHasBegun() {
        annotate(GuestOptions.CLEAN_UP_REQUESTED, "now");

        assertThat(after(Duration.ofDays(2)).due(true)).isEmpty();
    }
}
