package io.hostplane.hostedcluster.nodepool.boot;

import io.hostplane.api.contract.WorkerConfig;
import java.util.Map;
import java.util.Set;

/**
 * One version of what a pool's machines boot from.
 *
 * @param version as {@code status.version} spells it
 * @param hash a new one replaces the machines
 * @param configHash changes with the configuration, and not with the version
 * @param entries of the token Secret, in base64, but for the tokens
 * @param followed those of the entries that are kept up to date. The others are written once.
 */
public record BootConfig(
        String version,
        String hash,
        String configHash,
        Map<String, String> entries,
        Set<String> followed,
        WorkerConfig.Proxy proxy) {}
