package io.hostplane.hostedcluster.platform.spi;

import java.util.List;

/**
 * A user's Secret that a platform needs in the control plane's namespace, whole and under its own name.
 *
 * @param field where the spec names it
 */
public record SecretReference(String field, String name, List<String> requiredEntries) {}
