package io.hostplane.text;

import java.util.List;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeId;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Turns YAML into maps, lists and scalars. Each document is measured first, since building it already follows its aliases. */
final class YamlReader {
    /** This limits memory, because the parser keeps about 300 bytes for each value. */
    private static final int MAX_WRITTEN_VALUES = 100_000;

    private static final int MAX_ALIASES = 1000;

    /** The time to read a number grows with the square of its digits. */
    private static final int MAX_NUMBER_LENGTH = 1024;

    private final String place;
    private final AliasExpansion expansion;

    YamlReader(String place) {
        this.place = place;
        this.expansion = new AliasExpansion(place);
    }

    /** Passes each non-empty document and the number of its first line to the consumer. Throws an {@link InvalidDocumentException}. */
    void read(String text, ObjIntConsumer<Object> taker) {
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(AliasExpansion.MAX_DEPTH);
        options.setMaxAliasesForCollections(MAX_ALIASES);
        Builder builder = new Builder(options);
        try {
            Composer composer = new Composer(new CountingParser(text, options), new PlainScalars(), options);
            while (composer.checkNode()) {
                Node node = composer.getNode();
                measure(node, 0);
                builder.build(node)
                        .ifPresent(document ->
                                taker.accept(document, node.getStartMark().getLine() + 1));
            }
        } catch (MarkedYAMLException e) {
            // The parser's full message would quote the text, which may hold a Secret.
            throw invalidNear(e.getProblemMark(), e.getProblem());
        } catch (InvalidDocumentException e) {
            throw e;
        } catch (RuntimeException e) {
            // A value that does not fit its tag can cause any kind of exception.
            throw new InvalidDocumentException(
                    place,
                    "is not valid YAML, or has more than %d levels or %d aliases of maps and lists"
                            .formatted(AliasExpansion.MAX_DEPTH, MAX_ALIASES));
        }
    }

    private void measure(Node node, int depth) {
        int length = node instanceof ScalarNode scalar ? scalar.getValue().length() : 0;
        expansion.add(depth, length);
        if (length > MAX_NUMBER_LENGTH && List.of(Tag.INT, Tag.FLOAT).contains(node.getTag())) {
            throw invalidNear(node.getStartMark(), "a number has more than " + MAX_NUMBER_LENGTH + " characters");
        }
        if (node instanceof SequenceNode list) {
            list.getValue().forEach(item -> measure(item, depth + 1));
        } else if (node instanceof MappingNode map) {
            for (NodeTuple field : map.getValue()) {
                if (!(field.getKeyNode() instanceof ScalarNode)) {
                    throw invalidNear(field.getKeyNode().getStartMark(), "a key is a map or a list");
                }
                measure(field.getKeyNode(), depth + 1);
                measure(field.getValueNode(), depth + 1);
            }
        }
    }

    private InvalidDocumentException invalidNear(@Nullable Mark mark, String fault) {
        return new InvalidDocumentException(
                place, "is not valid YAML near line %d: %s".formatted(mark == null ? 1 : mark.getLine() + 1, fault));
    }

    private final class CountingParser extends ParserImpl {
        private int written;

        CountingParser(String text, LoaderOptions options) {
            super(new StreamReader(text), options);
        }

        @Override
        public Event getEvent() {
            Event event = super.getEvent();
            if (event instanceof DocumentStartEvent) {
                written = 0;
            } else if (event instanceof NodeEvent && ++written > MAX_WRITTEN_VALUES) {
                throw new InvalidDocumentException(
                        place, "has a YAML document of more than %d keys and values".formatted(MAX_WRITTEN_VALUES));
            }
            return event;
        }
    }

    /** Resolves plain scalars without timestamps and sexagesimal numbers. */
    private static final class PlainScalars extends Resolver {
        @Override
        public Tag resolve(NodeId kind, @Nullable String value, boolean implicit) {
            Tag tag = super.resolve(kind, value, implicit);
            return tag.equals(Tag.TIMESTAMP) || (value != null && value.contains(":")) ? Tag.STR : tag;
        }
    }

    private static final class Builder extends SafeConstructor {
        Builder(LoaderOptions options) {
            super(options);
            setAllowDuplicateKeys(false);
        }

        Optional<Object> build(Node document) {
            return Optional.ofNullable(constructDocument(document));
        }
    }
}
