package io.hostplane.hostedcluster.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.hostplane.common.status.Problem;
import io.hostplane.hostedcluster.platform.kubevirt.VirtualMachinePatches;
import java.io.IOException;
import java.util.Collections;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class KubeVirtLimitsTest {
    private static final String ADD = "{\"op\": \"add\", \"path\": \"%s\", \"value\": \"%s\"}";

    @Test
    void hostDevices() throws IOException {
        String devices = "platform: {kubevirt: {hostDevices: [{deviceName: a, count: %d}]}}";

        pool().spec(devices.formatted(256)).platform().check();
        assertThatThrownBy(pool().spec(devices.formatted(257)).platform()::check)
                .hasMessageContaining("at most 256");
    }

    @Test
    void theOperationsOfAPatch() {
        assertLimit(
                200,
                count -> Collections.nCopies(count, ADD.formatted("/a", "b")).toString(),
                "at most 200");
    }

    @Test
    void aPathOfAPatch() {
        assertLimit(
                1000,
                length -> "[" + ADD.formatted("/a".repeat(499) + "a".repeat(length - 998), "b") + "]",
                "more than 1000 characters");
    }

    @Test
    void thePatchedMachine() {
        assertLimit(
                256 << 10,
                length -> "[" + ADD.formatted("/a", "b".repeat(length - "{'a':''}".length())) + "]",
                "Add less");
    }

    @Test
    void copiesCannotNestWithoutBounds() {
        String deep = "/a".repeat(400);
        String copy = ", {\"op\": \"copy\", \"from\": \"/a\", \"path\": \"%s\"}".formatted(deep);

        assertThatThrownBy(() -> patch("[" + ADD.formatted(deep, "b") + copy.repeat(20) + "]"))
                .isInstanceOf(Problem.class);
    }

    private static GivenPool pool() throws IOException {
        return TemplatesTest.given("KubeVirt with the defaults");
    }

    private static JsonNode patch(String patch) {
        return VirtualMachinePatches.apply(
                JsonNodeFactory.instance.objectNode(),
                new GivenPool().annotated("kubevirt-vm-jsonpatch", patch).input());
    }

    private static void assertLimit(int limit, IntFunction<String> patch, String complaint) {
        assertThat(patch(patch.apply(limit))).isNotEmpty();
        assertThatThrownBy(() -> patch(patch.apply(limit + 1))).hasMessageContaining(complaint);
    }
}
