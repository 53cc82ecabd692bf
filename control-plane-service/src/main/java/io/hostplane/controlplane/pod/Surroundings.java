package io.hostplane.controlplane.pod;

/**
 * What all control planes on this management cluster have in common.
 *
 * @param ourNamespace where Hostplane's services run
 * @param assignsUsers whether it picks each namespace's user, as OpenShift does
 */
record Surroundings(PodRuntimeProperties properties, String ourNamespace, boolean routesServed, boolean assignsUsers) {}
