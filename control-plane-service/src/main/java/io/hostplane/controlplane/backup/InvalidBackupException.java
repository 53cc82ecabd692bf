package io.hostplane.controlplane.backup;

/** A backup or a snapshot that no further attempt will read. The message is the rest of a sentence that begins with its name, such as "does not exist". */
public final class InvalidBackupException extends RuntimeException {
    public InvalidBackupException(String complaint) {
        super(complaint, null, false, false);
    }

    static InvalidBackupException damaged() {
        return new InvalidBackupException("is damaged or cut short");
    }
}
