package io.hostplane.controlplane.component;

/**
 * A port on which a component listens.
 *
 * @param key the name under which the process runtime records the free port that it has claimed. It must never change.
 * @param inPod the port's number in a pod
 */
public record Port(String key, int inPod) {}
