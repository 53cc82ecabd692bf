package io.hostplane.common.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private static final int MAX_MISTAKES = 2;

    private Spelling() {}

    /** The closest known name, if one is close. Letter case and punctuation are ignored. */
    public static Optional<String> nearest(String name, Collection<String> known) {
        return known.stream()
                .filter(candidate -> mistakes(name, candidate) <= MAX_MISTAKES)
                .min(Comparator.comparingInt(candidate -> mistakes(name, candidate)));
    }

    /** How many letters must be added, removed or replaced to make the one name the other. */
    public static int mistakes(String name, String known) {
        return distance(plain(name), plain(known));
    }

    static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
    }

    /** The Levenshtein distance. */
    private static int distance(String from, String to) {
        int[] costs = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replacing = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replacing, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
