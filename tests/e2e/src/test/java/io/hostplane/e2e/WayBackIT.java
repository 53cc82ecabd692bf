package io.hostplane.e2e;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.authentication.TokenRequestBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.ConditionTypes;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Operation;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Secrets;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.testing.Actuator;
import io.hostplane.testing.ClusterHandle;
import io.hostplane.testing.Examples;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A cluster is deleted by mistake, along with all that its manifest held. */
@SharedHostplane.Together
class WayBackIT {
    private static final String NAMESPACE = "careless";

    @Test
    void oneCommandBringsItBackWithItsLastWritesAtItsAddress(LocalHostplane hostplane) {
        KubernetesClient management = hostplane.management();
        Function<String, Command> run = line -> hostplane.run("", (line + " -n " + NAMESPACE).split(" ", -1));
        createNamespace(management);
        Secret pullSecret = management
                .resource(Secrets.of(NAMESPACE, "pull-secret", Map.of(".dockerconfigjson", "{\"auths\":{}}")))
                .create();
        ClusterHandle cluster = ClusterHandle.create(management, Examples.cluster(NAMESPACE, "shop", "{}"))
                .awaitSettled();
        cluster.awaitCondition(ConditionTypes.BACKED_UP, "True");
        // No backup but the last can hold this pool.
        NodePool pool =
                management.resource(Examples.pool(NAMESPACE, "workers", "shop")).create();
        eventually(() ->
                assertThat(management.resource(pool).require().getFinalizers()).isNotEmpty());
        String kubeconfig = cluster.kubeconfig();
        try (KubernetesClient guest = cluster.connect()) {
            Guests.store(guest, "last", "written just before");
        }

        Stream.<HasMetadata>of(pullSecret, cluster.get(), pool)
                .forEach(object -> management.resource(object).delete());
        eventually(() -> assertThat(cluster.get()).isNull());
        deleteNamespace(management);

        assertThat(run.apply("backup shop --list").succeeded().lines())
                .filteredOn(line -> line.matches("\\d{8}-.*"))
                .hasSizeGreaterThan(1);
        assertThat(run.apply("restore shop").succeeded()).contains("Created NodePool careless/workers");

        try (KubernetesClient guest = LocalClients.open(kubeconfig, "test")) {
            eventually(() -> assertThat(Guests.stored(guest, "last")).isEqualTo("written just before"));
        }
        assertThat(management.resource(pool).require().getSpec()).isEqualTo(pool.getSpec());
        assertThat(run.apply("restore shop").failed()).contains("exists", "--from");
        try (KubernetesClient guest = LocalClients.open(kubeconfig, "test")) {
            cluster.awaitSettled().awaitCondition(ConditionTypes.BACKED_UP, "True");
            Guests.store(guest, "later", "after every backup but the last");
            deleteWithItsControlPlane(cluster);
            restoreIntoALaterNamespace(hostplane);
            eventually(() -> assertThat(Guests.stored(guest, "later")).isEqualTo("after every backup but the last"));
        }

        deleteWithoutItsData(hostplane, cluster.awaitSettled());
    }

    private static void deleteWithItsControlPlane(ClusterHandle cluster) {
        HostedCluster doomed = cluster.get();
        cluster.management()
                .namespaces()
                .withName(cluster.controlPlaneNamespace())
                .delete();
        cluster.controlPlane().delete();
        cluster.management().resource(doomed).delete();
        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("Waiting for the last backup", "was deleted too", Operation.SKIP_LAST_BACKUP));
        eventually(() -> assertThat(cluster.get()).isNull());
    }

    private static void restoreIntoALaterNamespace(LocalHostplane hostplane) {
        KubernetesClient management = hostplane.management();
        deleteNamespace(management);
        createNamespace(management);
        String path = "/backups/" + NAMESPACE + "/shop";
        Actuator tenant = hostplane.actuator(LocalHostplane.CONTROL_PLANES).as(tokenOfTenant(management));
        String backup = hostplane
                .run("", "backup", NAMESPACE + "/shop", "--list")
                .succeeded()
                .lines()
                .filter(line -> line.matches("\\d{8}-.*"))
                .findFirst()
                .orElseThrow();

        eventually(() -> assertThat(tenant.get(path)).isEqualTo("{\"backups\":[]}"));
        assertThat(tenant.ask(path + "/latest").statusCode()).isEqualTo(404);
        assertThat(List.of(tenant.ask(path + "/" + backup), tenant.post(path + "/" + backup, "{}")))
                .allSatisfy(answer -> {
                    assertThat(answer.statusCode()).isEqualTo(403);
                    assertThat(answer.body()).contains("Ask an administrator");
                });
        assertThat(tenant.ask("/backups/clusters/demo").statusCode()).isEqualTo(403);

        assertThat(hostplane.run("no\n", "restore", NAMESPACE + "/shop").failed())
                .contains("earlier namespace", "Nothing was restored");
        assertThat(management.secrets().inNamespace(NAMESPACE).list().getItems())
                .isEmpty();
        assertThat(tenant.get(path)).doesNotContain(backup);

        hostplane.run("shop\n", "restore", NAMESPACE + "/shop").succeeded();
        assertThat(tenant.get(path)).contains(backup);
        assertThat(hostplane
                        .run("", "backup", NAMESPACE + "/shop", "--grant", backup)
                        .succeeded())
                .contains("may now restore backup " + backup);
    }

    /** Of an account that may do everything in the namespace. */
    private static String tokenOfTenant(KubernetesClient management) {
        ServiceAccount account = management
                .resource(new ServiceAccountBuilder()
                        .withNewMetadata()
                        .withNamespace(NAMESPACE)
                        .withName("tenant")
                        .endMetadata()
                        .build())
                .create();
        management
                .resource(new RoleBindingBuilder()
                        .withMetadata(new ObjectMetaBuilder()
                                .withNamespace(NAMESPACE)
                                .withName("tenant")
                                .build())
                        .withNewRoleRef("rbac.authorization.k8s.io", "ClusterRole", "cluster-admin")
                        .addNewSubject("", "ServiceAccount", "tenant", NAMESPACE)
                        .build())
                .create();
        return management
                .serviceAccounts()
                .resource(account)
                .tokenRequest(new TokenRequestBuilder().withNewSpec().endSpec().build())
                .getStatus()
                .getToken();
    }

    private static void createNamespace(KubernetesClient management) {
        management
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(NAMESPACE)
                        .endMetadata()
                        .build())
                .create();
    }

    private static void deleteNamespace(KubernetesClient management) {
        management.namespaces().withName(NAMESPACE).delete();
        eventually(() ->
                assertThat(management.namespaces().withName(NAMESPACE).get()).isNull());
    }

    private static void deleteWithoutItsData(LocalHostplane hostplane, ClusterHandle cluster) {
        ProcessGroup guest = hostplane.guest(cluster);
        guest.locked(() -> PrivateFiles.delete(guest.directory().resolve("data/etcd")));
        guest.stop("etcd");
        cluster.awaitCondition(ConditionTypes.DEGRADED, "True");
        cluster.annotate(GuestOptions.CLEAN_UP, "false");

        hostplane.management().resource(cluster.get()).delete();

        eventually(() -> assertThat(cluster.condition(ConditionTypes.DESTROYED).message())
                .contains("Waiting for the last backup", "etcd", Operation.SKIP_LAST_BACKUP));
        cluster.annotate(Operation.SKIP_LAST_BACKUP, "true");
        eventually(() -> assertThat(cluster.get()).isNull());
    }
}
