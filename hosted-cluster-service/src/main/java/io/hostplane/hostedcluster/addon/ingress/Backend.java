package io.hostplane.hostedcluster.addon.ingress;

import io.hostplane.api.value.Cidr;
import io.hostplane.api.value.Host;
import java.util.List;

/**
 * A Service to which the router forwards connections. Every part has been parsed, so none can break HAProxy's configuration.
 *
 * @param name of letters, digits, dots and dashes
 * @param allowed the only ranges that may connect; empty for all
 */
record Backend(String name, Host address, int port, List<Cidr> allowed) {}
