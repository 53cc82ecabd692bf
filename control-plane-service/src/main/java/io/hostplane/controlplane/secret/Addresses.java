package io.hostplane.controlplane.secret;

import io.hostplane.api.v1beta1.Endpoint;
import java.util.List;

/**
 * The names that certificates and kubeconfigs carry.
 *
 * @param published the API server, for users and workers
 * @param internal the API server, for the other components
 * @param internalHosts the names under which the components reach each other
 */
public record Addresses(Endpoint published, Endpoint internal, List<String> internalHosts) {}
