package io.hostplane.hostedcluster.addon.metrics;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.configuration.ClusterConfiguration;
import io.hostplane.api.v1beta1.configuration.ConfigReference;
import io.hostplane.api.v1beta1.configuration.ProxyConfig;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.ReconcileNotes;
import io.hostplane.pki.Pem;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Notes in each reconciliation when the CAs of a cluster's proxy expire, so that a scrape reads no ConfigMap. */
@Component
@Order(50)
@OnFleetMetrics
final class ProxyAuthorities implements ClusterAddOn {
    private final ReconcileNotes<HostedCluster, Instant> expiries;

    ProxyAuthorities(Fleet fleet) {
        this.expiries = new ReconcileNotes<>(fleet.clusters());
    }

    static Optional<String> configMap(HostedCluster cluster) {
        return Optional.ofNullable(cluster.getSpec().configuration())
                .map(ClusterConfiguration::proxy)
                .map(ProxyConfig::trustedCA)
                .map(ConfigReference::name)
                .filter(name -> !name.isEmpty());
    }

    Optional<Instant> firstExpiry(HostedCluster cluster) {
        return expiries.of(cluster);
    }

    @Override
    public List<Verdict> observe(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        // Only a bundle that can be read is copied.
        expiries.note(
                cluster,
                configMap(cluster)
                        .flatMap(name -> applier.cached(ConfigMap.class, Names.controlPlaneNamespace(cluster), name))
                        .map(copy -> copy.getData().get(Names.CA_BUNDLE_KEY))
                        .flatMap(pem -> new Problems().attempt(() -> Pem.readCertificates(pem)))
                        .flatMap(all -> all.stream()
                                .map(certificate -> certificate.getNotAfter().toInstant())
                                .min(Comparator.naturalOrder())));
        return List.of();
    }
}
