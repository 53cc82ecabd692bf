package io.hostplane.api.value;

/**
 * A range of pod addresses.
 *
 * @param nodePrefix the prefix length of each node's share
 */
public record PodNetwork(Cidr range, int nodePrefix) {}
