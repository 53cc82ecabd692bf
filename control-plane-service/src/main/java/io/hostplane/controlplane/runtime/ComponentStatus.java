package io.hostplane.controlplane.runtime;

import java.util.Optional;

/**
 * How one component is doing.
 *
 * @param failure why it does not become ready, in words that stay the same while the cause does
 */
public record ComponentStatus(String name, boolean ready, Optional<String> failure) {}
