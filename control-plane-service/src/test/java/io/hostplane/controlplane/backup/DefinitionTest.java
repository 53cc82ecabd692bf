package io.hostplane.controlplane.backup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.text.KubernetesJson;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DefinitionTest {
    private final ObjectNode copy = secret("ssh", "id_rsa.pub: public");
    private final ObjectNode source = secret("ssh", "id_rsa.pub: public, id_rsa: private");

    @Test
    void aSourceIsSavedWithTheEntriesThatItsCopyLeavesOut() {
        ObjectNode changed = secret("ssh", "id_rsa.pub: new, id_rsa: newer");

        assertThat(Definition.whole(copy, Optional.of(changed.deepCopy()), List::of))
                .isEqualTo(changed);
    }

    @Test
    void anEntryThatTheSourceHasLostComesFromTheCopy() {
        assertThat(Definition.whole(copy, Optional.of(secret("ssh", "id_rsa: private")), List::of))
                .isEqualTo(source);
    }

    @Test
    void aDeletedSourceComesFromTheLastBackupUnlessItHasChangedSince() {
        String other = secret("other", "id_rsa.pub: public").toString();
        String outdated = secret("ssh", "id_rsa.pub: old, id_rsa: older").toString();

        assertThat(Definition.whole(copy, Optional.empty(), () -> List.of(other, source.toString())))
                .isEqualTo(source);
        assertThat(Definition.whole(copy, Optional.empty(), () -> List.of(other, outdated)))
                .isEqualTo(copy);
    }

    private static ObjectNode secret(String name, String entries) {
        return KubernetesJson.SHARED.unmarshal(
                "kind: Secret\nmetadata: {name: %s}\ndata: {%s}".formatted(name, entries), ObjectNode.class);
    }
}
