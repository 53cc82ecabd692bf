package io.hostplane.common.release;

import java.util.Base64;

/** A user and a password, as the value of an Authorization header. */
record Login(String basic) {
    static Login of(byte[] userColonPassword) {
        return new Login("Basic " + Base64.getEncoder().encodeToString(userColonPassword));
    }

    @Override
    public String toString() {
        return "Login";
    }
}
