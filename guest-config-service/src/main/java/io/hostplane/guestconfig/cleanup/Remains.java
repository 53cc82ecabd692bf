package io.hostplane.guestconfig.cleanup;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.guestconfig.remote.ObjectName;
import java.util.ArrayList;
import java.util.List;
import org.springframework.util.StringUtils;

/** The objects that one chore waits for. It counts all, and names the first few. */
public final class Remains {
    private static final int NAMED = 5;

    private final List<String> named = new ArrayList<>();
    private int count;

    public void add(JsonNode object) {
        String finalizers = object.at("/metadata/finalizers")
                .valueStream()
                .map(JsonNode::asText)
                .collect(joining(" "));
        add(ObjectName.of(object) + (finalizers.isEmpty() ? "" : " held by " + finalizers));
    }

    public void add(String description) {
        if (count++ < NAMED) {
            named.add(StringUtils.truncate(description, 200));
        }
    }

    boolean isEmpty() {
        return count == 0;
    }

    @Override
    public String toString() {
        return String.join(", ", named) + (count > NAMED ? " and %d more".formatted(count - NAMED) : "");
    }
}
