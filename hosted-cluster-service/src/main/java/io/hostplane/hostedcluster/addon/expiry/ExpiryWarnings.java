package io.hostplane.hostedcluster.addon.expiry;

import static java.util.stream.Collectors.joining;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.PkiProperties;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.flavour.Flavours;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.ReconcileNotes;
import io.hostplane.hostedcluster.operate.FleetView;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Renewal;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * Gives a cluster the condition {@code CertificatesRenewed}, which is present only while it is False: a certificate is near its
 * end, long after it should have been replaced. That shows in the status and as an Event, so it needs no Prometheus.
 */
@Component
@Order(40)
public final class ExpiryWarnings implements ClusterAddOn {
    private static final String REASON = "CertificatesExpiring";
    private static final Duration NOTICE = Duration.ofDays(30);

    private final ReconcileNotes<HostedCluster, Instant> authorityExpiries;
    private final Duration controlPlaneNotice;
    private final Flavours flavours;
    private final Clock clock;

    ExpiryWarnings(Fleet fleet, PkiProperties pki, Flavours flavours, Clock clock) {
        this.authorityExpiries = new ReconcileNotes<>(fleet.clusters());
        // Certificates are renewed when a third of their life is left, so a short-lived one is no cause for a warning.
        this.controlPlaneNotice =
                Collections.min(List.of(NOTICE, pki.certificateLifetime().dividedBy(10)));
        this.flavours = flavours;
        this.clock = clock;
    }

    /** Returns when the CA that the cluster's user data pins expires, as of the last reconciliation. */
    public Optional<Instant> ignitionAuthorityExpiry(HostedCluster cluster) {
        return authorityExpiries.of(cluster);
    }

    @Override
    public List<Verdict> observe(Context<HostedCluster> context, Applier applier) {
        HostedCluster cluster = context.getPrimaryResource();
        Optional<X509Certificate> authority = ignitionAuthority(context);
        authorityExpiries.note(cluster, authority.map(it -> it.getNotAfter().toInstant()));

        Instant now = clock.instant();
        String message = Stream.concat(
                        ofControlPlane(cluster, applier, now).stream(),
                        authority.flatMap(it -> ofAuthority(cluster, it, now)).stream())
                .collect(joining(" "));
        return message.isEmpty()
                ? List.of()
                : List.of(Verdict.bad(ConditionTypes.CERTIFICATES_RENEWED, false, new Problem(REASON, message)));
    }

    private Optional<String> ofControlPlane(HostedCluster cluster, Applier applier, Instant now) {
        return StatusAnnotations.time(applier.cached(
                                HostedControlPlane.class,
                                Names.controlPlaneNamespace(cluster),
                                cluster.getMetadata().getName())
                        .flatMap(it -> Metadata.annotation(it, StatusAnnotations.CERTIFICATES_EXPIRE)))
                // A hibernated cluster's certificates are still renewed, but nothing uses them until it wakes.
                .filter(end -> now.plus(controlPlaneNotice).isAfter(end)
                        && !FleetView.of(cluster).isHibernated())
                .map(end ->
                        "A certificate of the control plane is valid only until %s, and has not been renewed. End any pause, and mend what the other conditions name."
                                .formatted(end));
    }

    /** A CA that ignition-service rotates is dropped before the last tenth of its life. */
    private Optional<String> ofAuthority(HostedCluster cluster, X509Certificate authority, Instant now) {
        Instant end = authority.getNotAfter().toInstant();
        if (now.plus(NOTICE).isBefore(end) || now.isBefore(Renewal.rotationDueAt(authority))) {
            return Optional.empty();
        }
        String secret = flavours.ofPoolsIn(cluster).ignitionAuthoritySecret(cluster);
        return Optional.of(
                "The Ignition CA is valid only until %s, and no worker can boot after that. Put a new CA into Secret %s."
                        .formatted(end, secret));
    }

    /** Returns the bundle's first certificate, which is the signing one. The Ignition server reports an unreadable bundle. */
    private Optional<X509Certificate> ignitionAuthority(Context<HostedCluster> context) {
        Optional<String> bundle =
                flavours.ofPoolsIn(context.getPrimaryResource()).ignitionBundle(context);
        return bundle.flatMap(
                pem -> new Problems().attempt(() -> Pem.readCertificates(pem).get(0)));
    }
}
