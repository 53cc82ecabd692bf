package io.hostplane.common.access;

/**
 * An actuator endpoint that checks its {@link Caller}'s permissions itself. Any other endpoint is authorized by its
 * path.
 */
public interface Guarded {}
