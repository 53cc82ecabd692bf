package io.hostplane.controlplane.runtime;

import io.hostplane.common.status.Problem;
import java.util.Optional;

/**
 * How one component is doing.
 *
 * @param serving whether it does its job, if only with some replicas or an earlier configuration
 * @param settled whether every replica is ready, and runs as last asked
 * @param failure what is in its way, in words that stay the same while the cause does
 */
public record ComponentStatus(String name, boolean serving, boolean settled, Optional<Problem> failure) {}
