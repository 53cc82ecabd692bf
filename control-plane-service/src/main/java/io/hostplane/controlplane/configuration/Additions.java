package io.hostplane.controlplane.configuration;

import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.ControlPlaneOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the ConfigMap of {@code hostplane.io/components} adds to one component.
 *
 * @param files every file that it is given, whether or not an argument names it
 */
public record Additions(
        List<Argument> arguments,
        List<ConfigFile> files,
        Map<String, Quantity> requests,
        Map<String, Quantity> limits,
        Optional<String> image,
        Map<String, String> serviceAnnotations) {

    public static final Additions NONE =
            new Additions(List.of(), List.of(), Map.of(), Map.of(), Optional.empty(), Map.of());

    /** A flag, in the spelling that Hostplane uses for its own. */
    public sealed interface Argument {
        String flag();
    }

    public record Text(String flag, String value) implements Argument {}

    /** Its value is the path of the file, which only the runtime knows. */
    public record PathOf(String flag, ConfigFile file) implements Argument {}

    /** How messages name a component's entry. */
    public static String field(String component) {
        return ControlPlaneOptions.COMPONENTS + "[" + component + "]";
    }

    /** The fields that are set and have no effect without containers. */
    public Stream<String> containerFields() {
        Stream.Builder<String> fields = Stream.builder();
        if (image.isPresent()) {
            fields.add("image");
        }
        if (!requests.isEmpty() || !limits.isEmpty()) {
            fields.add("resources");
        }
        if (!serviceAnnotations.isEmpty()) {
            fields.add("serviceAnnotations");
        }
        return fields.build();
    }
}
