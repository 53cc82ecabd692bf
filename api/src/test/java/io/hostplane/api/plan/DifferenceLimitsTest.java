package io.hostplane.api.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.List;
import org.junit.jupiter.api.Test;

class DifferenceLimitsTest {
    @Test
    void aValueThatIsShown() {
        String longest = "word ".repeat(40);

        assertThat(added(longest)).containsExactly(new Difference("a", null, longest));
        assertThat(added(longest + "s")).containsExactly(new Difference("a", null, longest + "..."));
    }

    private static List<Difference> added(String value) {
        return Difference.between(
                JsonNodeFactory.instance.objectNode(),
                JsonNodeFactory.instance.objectNode().put("a", value));
    }
}
