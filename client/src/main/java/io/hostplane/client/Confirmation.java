package io.hostplane.client;

import java.util.function.Supplier;

/** Asks the user before a change that cannot be undone. */
public interface Confirmation {
    /**
     * Returns only if the user agrees.
     *
     * @param warning describes the change; it may make requests, so it is called only if the user is asked
     * @param otherwise begins the message of the {@link ClientException} that is thrown if the user does not agree
     */
    void require(String clusterName, Supplier<String> warning, String otherwise);
}
