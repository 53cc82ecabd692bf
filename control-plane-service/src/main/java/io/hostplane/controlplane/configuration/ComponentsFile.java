package io.hostplane.controlplane.configuration;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Quantity;
import io.hostplane.api.ControlPlaneOptions;
import io.hostplane.api.value.EtcdVersion;
import io.hostplane.common.status.Problem;
import io.hostplane.text.BoundedTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the ConfigMap that {@code hostplane.io/components} names. It refuses unknown fields and components. */
final class ComponentsFile {
    private static final String ENTRY = "components.yaml";
    private static final String SECRET = "component-files";
    private static final int FORMAT_VERSION = 1;

    private static final String RESOURCE = "cpu|memory|ephemeral-storage";

    private static final YAMLMapper YAML = BoundedTrees.yaml()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    // The format. A scalar that is bound to a String keeps its spelling, so 010 and 1.10 stay as written.
    record Document(int formatVersion, @Nullable Map<String, Entry> components) {}

    record Entry(
            @Nullable List<Argument> arguments,
            @Nullable List<String> files,
            @Nullable Resources resources,
            @Nullable String image,
            @Nullable Map<String, String> serviceAnnotations) {}

    record Argument(
            @Nullable String name,
            @Nullable String value,
            @Nullable String file) {}

    record Resources(
            @Nullable Map<String, String> requests,
            @Nullable Map<String, String> limits) {}

    private final ConfigMap source;
    private final List<? extends Configurable> components;

    private ComponentsFile(ConfigMap source, List<? extends Configurable> components) {
        this.source = source;
        this.components = components;
    }

    /** Returns the additions by the name of their component, which must be one of those given. */
    static Map<String, Additions> read(ConfigMap source, List<? extends Configurable> components) {
        ComponentsFile file = new ComponentsFile(source, components);
        Map<String, Additions> additions = new TreeMap<>();
        requireNonNullElse(file.document().components(), Map.<String, Entry>of())
                .forEach((component, entry) -> additions.put(component, file.additions(component, entry)));
        return additions;
    }

    private Document document() {
        String text = Optional.ofNullable(source.getData().get(ENTRY))
                .orElseThrow(() -> wrong("the entry " + ENTRY + " is missing. Add it"));
        try {
            refuseAliases(text);
            // The version is checked first, because a later format may have fields that this one lacks.
            JsonNode version = YAML.readTree(text).path("formatVersion");
            if (!version.isInt() || version.intValue() != FORMAT_VERSION) {
                throw wrong("formatVersion is %s. Make it %d"
                        .formatted(version.isMissingNode() ? "missing" : version, FORMAT_VERSION));
            }
            return YAML.readValue(text, Document.class);
        } catch (UnrecognizedPropertyException e) {
            throw wrong("%s is no field. Use one of: %s"
                    .formatted(
                            pathOf(e),
                            e.getKnownPropertyIds().stream()
                                    .map(Object::toString)
                                    .sorted()
                                    .collect(joining(", "))));
        } catch (MismatchedInputException e) {
            throw wrong(
                    e.getPath().isEmpty()
                            ? ENTRY + " must hold one YAML document. Remove the others"
                            : pathOf(e) + " is empty, or has the wrong type. Correct it");
        } catch (JacksonException e) {
            throw wrong("%s is not valid YAML near line %d: %s. Correct it"
                    .formatted(
                            ENTRY,
                            e.getLocation() == null ? 1 : e.getLocation().getLineNr(),
                            e.getOriginalMessage().lines().findFirst().orElse("")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Jackson would take an alias for the text of its name. */
    private void refuseAliases(String text) throws IOException {
        try (YAMLParser parser = YAML.getFactory().createParser(text)) {
            while (parser.nextToken() != null) {
                if (parser.isCurrentAlias()) {
                    throw wrong("*%s is a YAML alias. Write its value out, or quote it".formatted(parser.getText()));
                }
            }
        }
    }

    private Additions additions(String component, Entry entry) {
        String path = "components." + component;
        Configurable known = components.stream()
                .filter(it -> it.name().equals(component))
                .findFirst()
                .orElseThrow(() -> wrong("%s is no component. Use one of: %s"
                        .formatted(
                                path,
                                components.stream().map(Configurable::name).collect(joining(", ")))));
        List<Additions.Argument> arguments = Fields.each(path + ".arguments", entry.arguments(), this::argument);
        Set<ConfigFile> files = new LinkedHashSet<>(Fields.each(path + ".files", entry.files(), this::file));
        for (Additions.Argument argument : arguments) {
            if (argument instanceof Additions.PathOf named) {
                files.add(named.file());
            }
        }
        Resources resources = requireNonNullElse(entry.resources(), new Resources(null, null));
        if (entry.image() != null && !entry.image().matches("[A-Za-z0-9\\[][-\\w.:/@\\[\\]]*")) {
            throw wrong("%s.image is '%s'. Write it like registry.example/%s"
                    .formatted(path, entry.image(), EtcdVersion.V3_6.image()));
        }
        return new Additions(
                arguments,
                List.copyOf(files),
                quantities(path + ".resources.requests", resources.requests()),
                quantities(path + ".resources.limits", resources.limits()),
                Optional.ofNullable(entry.image()),
                serviceAnnotations(known, requireNonNullElse(entry.serviceAnnotations(), Map.of())));
    }

    private Additions.Argument argument(String path, Argument argument) {
        // Go programs take one dash or two, and those of Kubernetes an underscore for a dash.
        String flag = requireNonNullElse(argument.name(), "")
                .strip()
                .toLowerCase(Locale.ROOT)
                .replace('_', '-')
                .replaceFirst("^-+", "");
        if (!flag.matches("[a-z0-9][-.a-z0-9]*")) {
            throw wrong("%s.name is '%s'. Give the flag's name alone, and its value in value"
                    .formatted(path, requireNonNullElse(argument.name(), "")));
        }
        if (argument.file() != null && argument.value() == null) {
            return new Additions.PathOf(flag, file(path + ".file", argument.file()));
        }
        if (argument.value() == null || argument.file() != null) {
            throw wrong("%s (%s) needs either a value or a file. Give it one".formatted(path, flag));
        }
        if (argument.value().indexOf('\0') >= 0) {
            throw wrong("%s.value holds a NUL, which no argument can. Remove it".formatted(path));
        }
        return new Additions.Text(flag, argument.value());
    }

    private ConfigFile file(String path, String entry) {
        return Optional.ofNullable(source.getData().get(entry))
                .map(content -> new ConfigFile(SECRET, entry, content))
                .orElseThrow(
                        () -> wrong("%s names '%s', which is no entry of its data. Add it".formatted(path, entry)));
    }

    private Map<String, Quantity> quantities(String path, @Nullable Map<String, String> amounts) {
        Map<String, Quantity> quantities = new TreeMap<>();
        requireNonNullElse(amounts, Map.<String, String>of()).forEach((resource, amount) -> {
            if (!resource.matches(RESOURCE) || !amount.matches(ControlPlaneOptions.QUANTITY)) {
                throw wrong("%s.%s is '%s'. Write it like cpu: 500m, memory: 3Gi or ephemeral-storage: 1Gi"
                        .formatted(path, resource, amount));
            }
            quantities.put(resource, new Quantity(amount));
        });
        return quantities;
    }

    private Map<String, String> serviceAnnotations(Configurable component, Map<String, String> annotations) {
        String path = "components." + component.name() + ".serviceAnnotations";
        if (!annotations.isEmpty() && !component.hasService()) {
            throw wrong("%s is set, but %s has no Service. Remove it".formatted(path, component.name()));
        }
        for (String name : annotations.keySet()) {
            if (name.toLowerCase(Locale.ROOT).startsWith("hostplane.io/")) {
                throw wrong("%s has %s, which is Hostplane's own. Remove it".formatted(path, name));
            }
        }
        return new TreeMap<>(annotations);
    }

    private static String pathOf(JsonMappingException failure) {
        return failure.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(joining())
                .substring(1);
    }

    private Problem wrong(String what) {
        return Problem.invalid("In ConfigMap %s, which the annotation %s names, %s."
                .formatted(source.getMetadata().getName(), ControlPlaneOptions.COMPONENTS, what));
    }
}
