package io.hostplane.text;

/** Counts what a text amounts to, since aliases can make a small one mean any number of values. */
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

    /** Throws a {@link InvalidDocumentException} if this value is too much. */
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
