package io.hostplane.ignitionconfig;

/**
 * Where a value lies in a user's text.
 *
 * @param source as in "the entry 'config' of ConfigMap x"
 * @param path as in {@code $.storage.files[0]}
 */
record ConfigPath(String source, String path) {
    private static final int MAX_NAME = 80;

    static ConfigPath top(String source) {
        return new ConfigPath(source, "$");
    }

    ConfigPath field(String name) {
        return new ConfigPath(source, path + "." + name.substring(0, Math.min(name.length(), MAX_NAME)));
    }

    ConfigPath item(int index) {
        return new ConfigPath(source, path + "[" + index + "]");
    }

    /** The complaint must end with the fix. It must not quote a value, which may be a secret. */
    InvalidIgnitionException refusal(String complaint) {
        return new InvalidIgnitionException("In %s, %s %s.".formatted(source, path, complaint));
    }

    void require(boolean condition, String complaint) {
        if (!condition) {
            throw refusal(complaint);
        }
    }
}
