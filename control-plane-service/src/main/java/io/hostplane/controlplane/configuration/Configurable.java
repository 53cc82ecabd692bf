package io.hostplane.controlplane.configuration;

/** A component to which users can add settings, in the ConfigMap that {@code hostplane.io/components} names. */
public interface Configurable {
    /** The name of the program, and of its container, workload and entry in the ConfigMap. */
    String name();

    /** Whether a Service leads to the component, so that {@code serviceAnnotations} has a meaning. */
    default boolean hasService() {
        return false;
    }
}
