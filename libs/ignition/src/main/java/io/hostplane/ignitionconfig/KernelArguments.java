package io.hostplane.ignitionconfig;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Ignition drops a repeated kernel argument. This class refuses a config in which that would change the meaning. */
final class KernelArguments {
    private KernelArguments() {}

    /** Throws an {@link InvalidIgnitionException} if the arguments mean something else without their repetitions. */
    static List<String> distinct(Stream<JsonNode> arguments, ConfigPath place) {
        List<String> all = arguments.map(JsonNode::asText).toList();
        List<String> distinct = all.stream().distinct().toList();
        place.require(
                meaning(all).equals(meaning(distinct)),
                "repeats an argument whose position matters, and Ignition adds each only once. Join it with its neighbour in one item, such as 'hugepagesz=2M hugepages=16'");
        return distinct;
    }

    static void requireMergeable(JsonNode parent, JsonNode child, ConfigPath place) {
        distinct(
                Stream.of(parent, child)
                        .flatMap(config ->
                                config.at("/kernelArguments/shouldExist").valueStream()),
                place.field("kernelArguments"));
    }

    /** The last value of each parameter counts, and a number of huge pages is for the size before it. */
    private static Map<String, String> meaning(List<String> arguments) {
        Map<String, String> last = new HashMap<>();
        String pageSize = "";
        for (String argument : arguments) {
            String name = argument.split("=", 2)[0];
            if (name.equals("hugepagesz")) {
                pageSize = argument;
            } else {
                last.put(name.equals("hugepages") ? name + " of " + pageSize : name, argument);
            }
        }
        return last;
    }
}
