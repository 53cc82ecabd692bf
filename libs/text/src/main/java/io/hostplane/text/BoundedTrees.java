package io.hostplane.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;

/** Mappers for untrusted input. A tree can take thirty times the memory of its text, so a limit on bytes is not enough. */
public final class BoundedTrees {
    static final int MAX_TOKENS = 300_000;

    private static final StreamReadConstraints LIMITS =
            StreamReadConstraints.builder().maxTokenCount(MAX_TOKENS).build();

    private BoundedTrees() {}

    public static JsonMapper.Builder json() {
        return JsonMapper.builder(
                JsonFactory.builder().streamReadConstraints(LIMITS).build());
    }

    public static YAMLMapper.Builder yaml() {
        // The factory's builder has other defaults than its constructor.
        YAMLFactory factory = new YAMLFactory();
        factory.setStreamReadConstraints(LIMITS);
        return YAMLMapper.builder(factory);
    }
}
