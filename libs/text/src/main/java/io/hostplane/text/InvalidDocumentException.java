package io.hostplane.text;

/** A text is refused, in words that do not quote it. */
final class InvalidDocumentException extends IllegalArgumentException {
    InvalidDocumentException(String place, String complaint) {
        super("The text in %s %s. Correct it.".formatted(place, complaint));
    }
}
