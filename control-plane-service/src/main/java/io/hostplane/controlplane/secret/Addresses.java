package io.hostplane.controlplane.secret;

import io.hostplane.api.v1beta1.Endpoint;
import java.util.List;
import java.util.Optional;

/**
 * The names that certificates and kubeconfigs carry.
 *
 * @param published the API server, for users and workers
 * @param internal the API server, for the other components
 * @param localHosts the names under which each component is reached from its own host
 * @param etcdHosts the further names of etcd and its members
 * @param tunnel the konnectivity server, for workers; empty if there is none
 */
public record Addresses(
        Endpoint published,
        Endpoint internal,
        List<String> localHosts,
        List<String> etcdHosts,
        Optional<Endpoint> tunnel) {}
