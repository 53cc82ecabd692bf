package io.hostplane.cli.operation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hostplane.api.Operation;
import io.hostplane.client.operation.OperationRequest;
import org.junit.jupiter.api.Test;

class RestoreLimitsTest {
    private static final String LONGEST = "a".repeat(170);

    @Test
    void aBackupsName() {
        RestoreCommand.BackupConverter converter = new RestoreCommand.BackupConverter();

        assertThat(converter.convert(LONGEST)).isEqualTo(LONGEST);
        assertThatThrownBy(() -> converter.convert(LONGEST + "a")).hasMessageContaining("is no backup's name");
    }

    @Test
    void theAnswerQuotesAllOfARequestWithTheLongestName() {
        String request = LONGEST + Operation.REMARK + OperationRequest.newValue();

        assertThat(Operation.answering(request)).contains(request);
    }
}
