package io.hostplane.support.registry;

import java.util.Base64;

/** A user and a password, as the value of an Authorization header. */
record BasicAuth(String basic) {
    static BasicAuth of(byte[] userColonPassword) {
        return new BasicAuth("Basic " + Base64.getEncoder().encodeToString(userColonPassword));
    }

    @Override
    public String toString() {
        return "Login";
    }
}
