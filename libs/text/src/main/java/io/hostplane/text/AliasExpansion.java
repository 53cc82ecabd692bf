package io.hostplane.text;

/** Counts the values that a YAML text expands to, because aliases can make a small text stand for any number of them. */
final class AliasExpansion {
    static final int MAX_DEPTH = 100;

    private static final int MAX_VALUES = 500_000;

    /** An alias of a long text is as costly as many values. */
    private static final int CHARACTERS_PER_VALUE = 8;

    private final String place;
    private int values;

    AliasExpansion(String place) {
        this.place = place;
    }

    /** Counts one value. Throws an {@link InvalidDocumentException} if it exceeds a limit. */
    void add(int depth, int characters) {
        values += 1 + characters / CHARACTERS_PER_VALUE;
        if (values > MAX_VALUES || depth > MAX_DEPTH) {
            throw new InvalidDocumentException(
                    place,
                    "has more than %d values or %d levels once its aliases are written out"
                            .formatted(MAX_VALUES, MAX_DEPTH));
        }
    }
}
