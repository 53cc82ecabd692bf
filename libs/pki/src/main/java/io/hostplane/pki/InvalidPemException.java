package io.hostplane.pki;

/** Text that does not hold the key or certificate expected. The message continues "the entry ...". */
public final class InvalidPemException extends IllegalArgumentException {
    // No cause: a parser's own message may quote its input.
    InvalidPemException(String message) {
        super(message);
    }
}
