package io.hostplane.client;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;

/** Writes objects as YAML. */
public final class Yaml {
    private Yaml() {}

    /** Returns one document, with its leading dashes. */
    public static String of(Object value) {
        return new KubernetesSerialization().asYaml(value);
    }
}
