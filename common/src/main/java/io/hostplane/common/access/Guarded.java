package io.hostplane.common.access;

/** An actuator endpoint that asks its {@link Caller}'s permissions itself. Any other is authorized by its path. */
public interface Guarded {}
