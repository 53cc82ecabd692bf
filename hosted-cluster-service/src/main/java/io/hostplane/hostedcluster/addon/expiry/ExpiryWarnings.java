package io.hostplane.hostedcluster.addon.expiry;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.Metadata;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.contract.IgnitionEndpoint;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.PkiProperties;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.reference.ReferencedObjects;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.fleet.Fleet;
import io.hostplane.hostedcluster.fleet.ReconcileNotes;
import io.hostplane.hostedcluster.operate.FleetView;
import io.hostplane.pki.Pem;
import io.hostplane.pki.Renewal;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Gives a cluster the condition {@code CertificatesRenewed}, which is present only while it is False: a certificate is near its
 * end, long after it should have been replaced. That shows in the status and as an Event, so it needs no Prometheus.
 */
@Component
public final class ExpiryWarnings implements ClusterAddOn {
    private static final String REASON = "CertificatesExpiring";
    private static final String PURPOSE = "the Ignition CA";
    private static final Duration NOTICE = Duration.ofDays(30);

    private final ReconcileNotes<HostedCluster, Instant> authorityExpiries;
    private final Duration controlPlaneNotice;
    private final Clock clock;

    ExpiryWarnings(Fleet fleet, PkiProperties pki, Clock clock) {
        this.authorityExpiries = new ReconcileNotes<>(fleet.clusters());
        // Certificates are renewed when a third of their life is left, so a short-lived one is no cause for a warning.
        this.controlPlaneNotice =
                Collections.min(List.of(NOTICE, pki.certificateLifetime().dividedBy(10)));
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
                // A hibernated cluster's certificates are renewed when it wakes.
                .filter(end -> now.plus(controlPlaneNotice).isAfter(end)
                        && !FleetView.of(cluster).isHibernated())
                .map(end ->
                        "A certificate of the control plane is valid only until %s, and has not been renewed. End any pause, and mend what the other conditions name."
                                .formatted(end));
    }

    /** A CA that ignition-service rotates is dropped before the last tenth of its life. */
    private static Optional<String> ofAuthority(HostedCluster cluster, X509Certificate authority, Instant now) {
        Instant end = authority.getNotAfter().toInstant();
        if (now.plus(NOTICE).isBefore(end) || now.isBefore(Renewal.rotationDueAt(authority))) {
            return Optional.empty();
        }
        String secret = Flavour.of(cluster) == Flavour.KUBERNETES
                ? IgnitionEndpoint.FLEET_AUTHORITY + " in ignition-service's namespace"
                : Names.controlPlaneNamespace(cluster) + "/" + IgnitionEndpoint.OPENSHIFT_AUTHORITY;
        return Optional.of(
                "The Ignition CA is valid only until %s, and no worker can boot after that. Put a new CA into Secret %s."
                        .formatted(end, secret));
    }

    /** Returns the bundle's first certificate, which is the signing one. The Ignition server reports an unreadable bundle. */
    private static Optional<X509Certificate> ignitionAuthority(Context<HostedCluster> context) {
        HostedCluster cluster = context.getPrimaryResource();
        String namespace = Names.controlPlaneNamespace(cluster);
        boolean disabled = Metadata.annotation(cluster, Metadata.GROUP + "/disable-ignition-server")
                .isPresent();
        Optional<String> bundle = Flavour.of(cluster) == Flavour.KUBERNETES
                ? ReferencedObjects.find(
                                context,
                                ConfigMap.class,
                                PURPOSE,
                                new ResourceID(IgnitionEndpoint.CONFIG_MAP, namespace))
                        .flatMap(published -> new Problems()
                                .attempt(() -> IgnitionEndpoint.read(published).authority()))
                : ReferencedObjects.find(
                                context,
                                Secret.class,
                                PURPOSE,
                                new ResourceID(IgnitionEndpoint.OPENSHIFT_AUTHORITY, namespace))
                        .flatMap(secret -> disabled ? Optional.empty() : Secrets.text(secret, Secrets.CERTIFICATE));
        return bundle.flatMap(
                pem -> new Problems().attempt(() -> Pem.readCertificates(pem).get(0)));
    }
}
