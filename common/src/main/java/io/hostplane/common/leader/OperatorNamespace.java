package io.hostplane.common.leader;

/** Where the service is installed: the namespace of its Lease. */
public record OperatorNamespace(String namespace) {}
