package io.hostplane.controlplane.operation.handler;

import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import java.security.PublicKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The part of an {@link Observation} that is read only when a step needs it, because reading may cost a request, or throw a {@link Problem}
 * that concerns that step alone. No method changes anything.
 */
public interface Lookups {
    boolean hasTwoCas();

    boolean hasExpiredCa(Instant now);

    /** Returns how many of the CAs have a successor. */
    int successorCas();

    Optional<PublicKey> nextSigningKey();

    /** Returns the IDs of the keys in the cluster's OIDC documents. It is empty if Hostplane does not publish those documents. */
    Optional<List<String>> publishedKeyIds();

    /** Returns a complaint if a CA or the signing key is damaged, or is not the recorded one. */
    Optional<Problem> changedKeys(Map<String, String> fingerprints);

    Optional<Safeguards> safeguards();

    /** Whether the published admin kubeconfig has this identity. */
    boolean isAdmin(Identity admin);

    /** Whether a kubeconfig in {@code system:masters} may have been published under the present root CA. */
    boolean trustsPublishedMasters();

    /** Whether an API server that has been replaced may still finish requests. */
    boolean isApiServerDraining();

    /** Returns the settings that the spec gives for another target. */
    Settings settingsAt(RolloutTarget target);

    /** Returns the etcds that the cluster runs, in order, on its way to the release. It is empty if etcd's rules allow no path. */
    Optional<List<EtcdChoice>> etcdPath(Settings present, String release);

    List<EtcdStorage.Member> etcdMembers();

    /** Returns how many members etcd should have. */
    int etcdSize();

    /** Returns the newest generation of etcd's storage that exists. */
    int etcdGeneration();

    boolean hasEtcdData(int generation);

    /** Returns where a generation of etcd's storage lies once another has taken its place. */
    String etcdLocationAside(int generation);
}
