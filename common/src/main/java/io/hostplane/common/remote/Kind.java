package io.hostplane.common.remote;

/** A kind of object in a guest. */
public record Kind(String apiVersion, String kind) {
    public static final Kind CONFIG_MAP = new Kind("v1", "ConfigMap");
    public static final Kind SECRET = new Kind("v1", "Secret");
    public static final Kind SERVICE = new Kind("v1", "Service");
    public static final Kind POD = new Kind("v1", "Pod");
    public static final Kind NAMESPACE = new Kind("v1", "Namespace");

    public ObjectName named(String name) {
        return new ObjectName(apiVersion, kind, null, name);
    }

    public ObjectName named(String namespace, String name) {
        return new ObjectName(apiVersion, kind, namespace, name);
    }
}
