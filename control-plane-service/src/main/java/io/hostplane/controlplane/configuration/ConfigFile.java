package io.hostplane.controlplane.configuration;

/** A file that follows from the configuration, and the entry of the Secret in which it is stored. */
public record ConfigFile(String secret, String entry, String content) {
    /** Leaves the content out, because it may be a private key. */
    @Override
    public String toString() {
        return secret + "/" + entry;
    }
}
