package io.hostplane.local.management;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.Subject;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.local.LocalException;
import io.hostplane.local.process.StartupDeadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Grants each service's user the roles that the chart grants its ServiceAccount with every feature on. Both use the same files. */
public final class ServiceRoles {
    /** The names of the services. Each is also the name of the service's user in a {@link ManagementCluster}. */
    public static final List<String> SERVICES = List.of(
            "hosted-cluster-service",
            "control-plane-service",
            "guest-config-service",
            "ignition-service",
            "bmac-service");

    private static final List<String> FLEET_JOBS =
            List.of("request-serving", "route-selector", "shared-ingress", "webhooks");
    private static final String RBAC = "rbac.authorization.k8s.io";
    private static final String FIELD_MANAGER = "hostplane-roles";
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private final KubernetesClient client;
    private final String leaseNamespace;
    private final StartupDeadline deadline;

    public ServiceRoles(KubernetesClient client, String leaseNamespace) {
        this(client, leaseNamespace, StartupDeadline.blind());
    }

    public ServiceRoles(KubernetesClient client, String leaseNamespace, StartupDeadline deadline) {
        this.deadline = deadline;
        this.client = client;
        this.leaseNamespace = leaseNamespace;
    }

    /** Returns once the API server honours the roles. */
    public void grant(String service) {
        List<PolicyRule> clusterRules =
                new ArrayList<>(withAny(withAny(rules(service), "openshift/" + service), "shards/" + service));
        if (service.equals("hosted-cluster-service")) {
            FLEET_JOBS.forEach(job -> clusterRules.addAll(rules("fleet/" + job)));
        }
        List<PolicyRule> leaseRules = withAny(rules("leader-election"), "own-namespace/" + service);
        String name = "hostplane-" + service;
        Subject user = new Subject(RBAC, "User", service, null);

        apply(new NamespaceBuilder()
                .withMetadata(metadata(null, leaseNamespace))
                .build());
        apply(new ClusterRoleBuilder()
                .withMetadata(metadata(null, name))
                .withRules(clusterRules)
                .build());
        apply(new ClusterRoleBuilder()
                .withMetadata(metadata(null, "hypershift-cluster-api"))
                .withRules(rules("openshift/cluster-api"))
                .build());
        apply(new ClusterRoleBindingBuilder()
                .withMetadata(metadata(null, name))
                .withNewRoleRef(RBAC, "ClusterRole", name)
                .withSubjects(user)
                .build());
        apply(new RoleBuilder()
                .withMetadata(metadata(leaseNamespace, name))
                .withRules(leaseRules)
                .build());
        apply(new RoleBindingBuilder()
                .withMetadata(metadata(leaseNamespace, name))
                .withNewRoleRef(RBAC, "Role", name)
                .withSubjects(user)
                .build());

        // The authorizer reads roles from a cache.
        if (!deadline.until(
                "the roles " + name,
                LIMIT,
                () -> allows(service, clusterRules.get(0)) && allows(service, leaseRules.get(0)))) {
            throw new LocalException(
                    "The API server does not honour the roles %s after %d s.".formatted(name, LIMIT.toSeconds()));
        }
    }

    /** Adds the rules of a file, if that file exists. */
    private static List<PolicyRule> withAny(List<PolicyRule> rules, String name) {
        return ServiceRoles.class.getResource("rbac/" + name + ".yaml") == null
                ? rules
                : Stream.concat(rules.stream(), rules(name).stream()).toList();
    }

    private static List<PolicyRule> rules(String name) {
        try (InputStream file = ServiceRoles.class.getResourceAsStream("rbac/" + name + ".yaml")) {
            if (file == null) {
                throw new IllegalArgumentException("charts/hostplane/files/rbac has no " + name + ".yaml");
            }
            return new YAMLMapper().readValue(file, new TypeReference<>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectMeta metadata(@Nullable String namespace, String name) {
        return new ObjectMetaBuilder().withNamespace(namespace).withName(name).build();
    }

    private void apply(HasMetadata object) {
        client.resource(object).fieldManager(FIELD_MANAGER).forceConflicts().serverSideApply();
    }

    private boolean allows(String user, PolicyRule rule) {
        return client.authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withUser(user)
                        .withNewResourceAttributes()
                        .withNamespace(leaseNamespace)
                        .withGroup(rule.getApiGroups().get(0))
                        .withResource(rule.getResources().get(0))
                        .withName(rule.getResourceNames().stream().findFirst().orElse(null))
                        .withVerb(rule.getVerbs().get(0))
                        .endResourceAttributes()
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed();
    }
}
