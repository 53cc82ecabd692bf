package io.hostplane.local.process;

import org.jspecify.annotations.Nullable;

/**
 * A URL that answers 200 while a process is ready.
 *
 * @param authorityFile the CA of an HTTPS URL
 */
public record HealthCheck(String url, @Nullable String authorityFile) {}
