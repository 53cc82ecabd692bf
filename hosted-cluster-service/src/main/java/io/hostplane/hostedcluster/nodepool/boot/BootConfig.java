package io.hostplane.hostedcluster.nodepool.boot;

import io.hostplane.api.contract.WorkerConfig;
import java.util.Map;
import java.util.Set;

/**
 * One version of what a pool's machines boot from.
 *
 * @param version the release's version, as {@code status.version} spells it
 * @param hash identifies the configuration and the version; a new hash replaces the machines
 * @param configHash changes with the configuration, and not with the version
 * @param entries the token Secret's entries in base64, except the tokens
 * @param followed the names of the entries that are updated later; the others are written once
 */
public record BootConfig(
        String version,
        String hash,
        String configHash,
        Map<String, String> entries,
        Set<String> followed,
        WorkerConfig.Proxy proxy) {}
