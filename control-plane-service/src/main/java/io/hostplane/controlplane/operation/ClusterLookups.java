package io.hostplane.controlplane.operation;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.Metadata;
import io.hostplane.api.Reasons;
import io.hostplane.api.StatusAnnotations;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.status.Problem;
import io.hostplane.common.status.Problems;
import io.hostplane.controlplane.component.Component;
import io.hostplane.controlplane.operation.handler.Lookups;
import io.hostplane.controlplane.runtime.ControlPlaneDeployer;
import io.hostplane.controlplane.runtime.EtcdStorage;
import io.hostplane.controlplane.runtime.HostedClusters;
import io.hostplane.controlplane.secret.IssuedLeaves;
import io.hostplane.controlplane.secret.LostKeys;
import io.hostplane.controlplane.secret.Rotations;
import io.hostplane.controlplane.secret.SafeguardStore;
import io.hostplane.controlplane.spec.EtcdChoice;
import io.hostplane.controlplane.spec.RolloutTarget;
import io.hostplane.controlplane.spec.Safeguards;
import io.hostplane.controlplane.spec.Settings;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Pki;
import java.security.PublicKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Answers the handlers' questions from the management cluster and the runtime. */
record ClusterLookups(
        HostedControlPlane controlPlane,
        KubernetesClient client,
        Applier applier,
        ControlPlaneDeployer deployer,
        Pki pki,
        Function<RolloutTarget, Settings> settings)
        implements Lookups {

    @Override
    public boolean hasTwoCas() {
        return rotations().hasTwoCas();
    }

    @Override
    public boolean hasExpiredCa(Instant now) {
        return rotations().hasExpiredCa(now);
    }

    @Override
    public int successorCas() {
        return rotations().successors();
    }

    @Override
    public Optional<PublicKey> nextSigningKey() {
        return rotations().nextSigningKey();
    }

    /** hosted-cluster-service holds its finalizer on a cluster whose documents it publishes, and names their keys in an annotation. */
    @Override
    public Optional<List<String>> publishedKeyIds() {
        return HostedClusters.of(controlPlane)
                .map(name -> client.resources(HostedCluster.class)
                        .inNamespace(name.getNamespace().orElseThrow())
                        .withName(name.getName())
                        .get())
                .filter(cluster -> cluster.hasFinalizer(Metadata.OIDC_FINALIZER))
                .map(cluster -> Metadata.annotation(cluster, StatusAnnotations.OIDC_KEYS)
                        .map(ids -> List.of(ids.split(",", -1)))
                        .orElse(List.of()));
    }

    @Override
    public Optional<Problem> changedKeys(Map<String, String> fingerprints) {
        Problems problems = new Problems();
        problems.run(new LostKeys(applier, namespace(), fingerprints)::requireUnchanged);
        return problems.combined(Reasons.KEY_MATERIAL_LOST::equals);
    }

    @Override
    public Optional<Safeguards> safeguards() {
        return new SafeguardStore(applier, controlPlane).stored();
    }

    @Override
    public boolean isAdmin(Identity admin) {
        return new IssuedLeaves(applier, pki, namespace()).isAdmin(admin);
    }

    @Override
    public boolean trustsPublishedMasters() {
        return new SafeguardStore(applier, controlPlane).trustsPublishedMasters();
    }

    @Override
    public boolean isApiServerDraining() {
        return deployer.isDraining(Component.API_SERVER);
    }

    @Override
    public Settings settingsAt(RolloutTarget target) {
        return settings.apply(target);
    }

    @Override
    public Optional<List<EtcdChoice>> etcdPath(Settings present, String release) {
        return deployer.etcdPath(present, release);
    }

    @Override
    public List<EtcdStorage.Member> etcdMembers() {
        return deployer.etcd().members();
    }

    @Override
    public int etcdSize() {
        return deployer.etcd().size();
    }

    @Override
    public int etcdGeneration() {
        return deployer.etcd().generation();
    }

    @Override
    public boolean hasEtcdData(int generation) {
        return deployer.etcd().data(generation) == EtcdStorage.Data.PRESENT;
    }

    @Override
    public String etcdLocationAside(int generation) {
        return deployer.etcd().locationAside(generation);
    }

    private Rotations rotations() {
        return new Rotations(applier, namespace());
    }

    private String namespace() {
        return controlPlane.getMetadata().getNamespace();
    }
}
