package io.hostplane.pki;

/** Text that does not hold the key or certificate expected. The message continues "the entry ...". */
public final class InvalidPemException extends IllegalArgumentException {
    // The exception has no cause, because a parser's message may quote its input.
    InvalidPemException(String message) {
        super(message);
    }
}
