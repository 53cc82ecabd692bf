package io.hostplane.api.text;

/** A text is refused, in words that do not quote it. */
final class Refusal extends IllegalArgumentException {
    Refusal(String place, String complaint) {
        super("The text in %s %s. Correct it.".formatted(place, complaint));
    }
}
