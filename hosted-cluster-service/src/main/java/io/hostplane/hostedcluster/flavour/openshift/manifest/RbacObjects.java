package io.hostplane.hostedcluster.flavour.openshift.manifest;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBinding;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import io.hostplane.api.contract.Names;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.hostedcluster.resource.Identities;
import io.hostplane.support.workload.Accounts;
import java.util.List;

/** Builds ServiceAccounts, roles and bindings. A role comes before its binding, which cannot be made without it. */
public final class RbacObjects {

    private RbacObjects() {}

    /** A ServiceAccount in the control plane's namespace, and its Role there. */
    public static List<HasMetadata> account(HostedCluster cluster, String name, String role, List<PolicyRule> rules) {
        return Accounts.withRole(
                Identities.inControlPlane(cluster, name), Identities.inControlPlane(cluster, role), rules);
    }

    /** A ClusterRole of this cluster's own, bound to a ServiceAccount that its payload makes. */
    public static List<HasMetadata> clusterWide(
            HostedCluster cluster, String suffix, List<PolicyRule> rules, String account) {
        ObjectMeta metadata = Identities.clusterWide(cluster, suffix);
        return List.of(
                new ClusterRoleBuilder().withMetadata(metadata).withRules(rules).build(),
                clusterBinding(metadata, metadata.getName(), subject(cluster, account)));
    }

    public static ClusterRoleBinding clusterBinding(ObjectMeta metadata, String role, Subject... subjects) {
        return new ClusterRoleBindingBuilder()
                .withMetadata(metadata)
                .withNewRoleRef(Accounts.RBAC, "ClusterRole", role)
                .withSubjects(subjects)
                .build();
    }

    public static Subject subject(HostedCluster cluster, String account) {
        return new Subject(null, "ServiceAccount", account, Names.controlPlaneNamespace(cluster));
    }
}
