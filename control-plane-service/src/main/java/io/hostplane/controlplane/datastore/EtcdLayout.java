package io.hostplane.controlplane.datastore;

import io.hostplane.api.v1beta1.Endpoint;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The members of a managed etcd, as one of them sees it.
 *
 * @param member its name, which may be a variable that the runtime expands; so may the hosts of its own addresses
 * @param peers every member's address for the others, by name
 * @param servers the addresses that the API server connects to
 */
public record EtcdLayout(
        String member, Endpoint client, Endpoint peer, SortedMap<String, Endpoint> peers, List<Endpoint> servers) {

    public static EtcdLayout single(Endpoint client, Endpoint peer) {
        String member = ManagedEtcd.NAME + "-0";
        return new EtcdLayout(member, client, peer, new TreeMap<>(Map.of(member, peer)), List.of(client));
    }
}
