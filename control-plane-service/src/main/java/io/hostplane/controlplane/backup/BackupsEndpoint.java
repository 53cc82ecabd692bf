package io.hostplane.controlplane.backup;

import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.common.access.Caller;
import io.hostplane.common.access.Guarded;
import io.hostplane.common.access.Refused;
import io.hostplane.common.status.Problem;
import io.hostplane.controlplane.runtime.HostedClusters;
import java.security.Principal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.http.HttpStatus;

/** {@code /actuator/backups/NAMESPACE/NAME}: what the store holds of a cluster, also of one that is deleted. */
@org.springframework.stereotype.Component
@org.springframework.boot.actuate.endpoint.annotation.Endpoint(id = "backups")
final class BackupsEndpoint implements Guarded {
    /** Backups with the same cluster ID are of one cluster, or were restored from one another. */
    record Entry(String name, String clusterID) {}

    record Listing(List<Entry> backups) {}

    /**
     * What a backup holds of its cluster.
     *
     * @param objects JSON texts
     * @param ofEarlierNamespace whether it takes a grant to restore it, since the namespace of that name is gone or is now another one
     */
    record Saved(String name, List<String> objects, boolean ofEarlierNamespace) {}

    record Granted(String name) {}

    private final Backups backups;
    private final KubernetesClient client;

    BackupsEndpoint(Backups backups, KubernetesClient client) {
        this.backups = backups;
        this.client = client;
    }

    @ReadOperation
    public Listing list(@Nullable Principal principal, @Selector String namespace, @Selector String name) {
        Caller caller = Caller.of(principal);
        caller.require("get", HostedCluster.class, namespace, name);
        return inCatalog(
                namespace,
                name,
                catalog -> new Listing(openTo(caller, catalog, namespace).stream()
                        .flatMap(lineage -> lineage.backups().stream()
                                .map(backup -> new Entry(backup.toString(), lineage.clusterId())))
                        .sorted(Comparator.comparing(Entry::name))
                        .toList()));
    }

    @ReadOperation
    public Saved definition(
            @Nullable Principal principal, @Selector String namespace, @Selector String name, @Selector String backup) {
        Caller caller = Caller.of(principal);
        caller.require("create", HostedCluster.class, namespace, name);
        if (!caller.namespacesWith(Secret.class).test(namespace)) {
            throw new Refused(
                    HttpStatus.FORBIDDEN,
                    "%s may not list secrets in %s, and a backup holds some.".formatted(caller.getName(), namespace));
        }
        return inCatalog(namespace, name, catalog -> {
            List<Lineage> open = openTo(caller, catalog, namespace);
            BackupName chosen = choose(catalog, backup, open);
            BackupManifest manifest = catalog.read(chosen, Optional.empty());
            if (open.stream().noneMatch(lineage -> lineage.backups().contains(chosen))) {
                throw new Refused(
                        HttpStatus.FORBIDDEN,
                        "Backup %s was taken in an earlier namespace of this name. Ask an administrator of the management cluster to restore it."
                                .formatted(chosen));
            }
            Optional<Namespace> home = HostedClusters.namespaceOf(client, namespace);
            boolean earlier =
                    open.stream().noneMatch(lineage -> lineage.backups().contains(chosen) && lineage.isOpenTo(home));
            return new Saved(chosen.toString(), manifest.origin().objects(), earlier);
        });
    }

    /** Opens a backup, and the others of its cluster, to the namespace that has this name now. */
    @WriteOperation
    public Granted grant(
            @Nullable Principal principal, @Selector String namespace, @Selector String name, @Selector String backup) {
        Caller caller = Caller.of(principal);
        caller.require("create", HostedCluster.class, namespace, name);
        if (!isAdministrator(caller)) {
            throw new Refused(
                    HttpStatus.FORBIDDEN,
                    "%s may not list secrets in all namespaces. Ask an administrator of the management cluster to grant the backup."
                            .formatted(caller.getName()));
        }
        Namespace home = HostedClusters.namespaceOf(client, namespace)
                .orElseThrow(() -> new Refused(
                        HttpStatus.NOT_FOUND, "Namespace %s does not exist. Create it first.".formatted(namespace)));
        return inCatalog(namespace, name, catalog -> {
            BackupName chosen = choose(catalog, backup, catalog.lineages());
            catalog.read(chosen, Optional.empty());
            backups.mark(
                    namespace + "/" + name,
                    new Grant(home.getMetadata().getUid(), chosen.series()).toString(),
                    () -> {});
            return new Granted(chosen.toString());
        });
    }

    /** A caller who may read every Secret of the management cluster can read every cluster's keys anyway. */
    private static boolean isAdministrator(Caller caller) {
        return caller.mayListEverywhere(Secret.class);
    }

    private List<Lineage> openTo(Caller caller, Catalog catalog, String namespace) {
        if (isAdministrator(caller)) {
            return catalog.lineages();
        }
        Optional<Namespace> home = HostedClusters.namespaceOf(client, namespace);
        return catalog.lineages().stream()
                .filter(lineage -> lineage.isOpenTo(home))
                .toList();
    }

    private BackupName choose(Catalog catalog, String backup, List<Lineage> open) {
        Latest latest = new Latest(catalog, Optional.empty(), HostedClusters.managementUid(client));
        return catalog.choose(backup, open, () -> latest.among(open));
    }

    private <T> T inCatalog(String namespace, String name, Function<Catalog, T> question) {
        if (!backups.properties().hasStore()) {
            throw new Refused(HttpStatus.NOT_FOUND, Backups.NO_STORE + ".");
        }
        try {
            return question.apply(backups.catalog(namespace + "/" + name));
        } catch (InvalidBackupException e) {
            throw new Refused(HttpStatus.NOT_FOUND, String.valueOf(e.getMessage()));
        } catch (Problem e) {
            throw new Refused(HttpStatus.SERVICE_UNAVAILABLE, e.message());
        }
    }
}
