package io.hostplane.support.workload;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import io.hostplane.api.contract.Names;
import java.util.List;

/** Builds the ServiceAccounts of a control plane's namespace, and their access to it. */
public final class Accounts {
    public static final String RBAC = "rbac.authorization.k8s.io";

    private Accounts() {}

    /** A ServiceAccount that pulls images with the cluster's pull secret. */
    public static ServiceAccount account(ObjectMeta metadata) {
        return new ServiceAccountBuilder()
                .withMetadata(metadata)
                .addNewImagePullSecret(Names.PULL_SECRET)
                .build();
    }

    /** The role comes before its binding, which cannot be made without it. */
    public static List<HasMetadata> withRole(ObjectMeta account, ObjectMeta role, List<PolicyRule> rules) {
        Subject subject = new Subject(null, "ServiceAccount", account.getName(), account.getNamespace());
        return List.of(account(account), role(role, rules), binding(role, role.getName(), subject));
    }

    public static Role role(ObjectMeta metadata, List<PolicyRule> rules) {
        return new RoleBuilder().withMetadata(metadata).withRules(rules).build();
    }

    public static RoleBinding binding(ObjectMeta metadata, String role, Subject subject) {
        return new RoleBindingBuilder()
                .withMetadata(metadata)
                .withNewRoleRef(RBAC, "Role", role)
                .withSubjects(subject)
                .build();
    }
}
