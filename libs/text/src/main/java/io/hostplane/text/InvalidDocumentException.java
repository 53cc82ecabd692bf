package io.hostplane.text;

/** Says that a document is refused. The message never quotes the document. */
final class InvalidDocumentException extends IllegalArgumentException {
    InvalidDocumentException(String place, String complaint) {
        super("The text in %s %s. Correct it.".formatted(place, complaint));
    }
}
