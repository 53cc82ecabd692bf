package io.hostplane.client.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.contract.Names;
import io.hostplane.api.value.Flavour;
import io.hostplane.client.ClientException;
import io.hostplane.client.connection.Management;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Kubeconfig;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks for a kubeconfig of a guest. The constructor refuses values that contradict each other.
 *
 * @param user null for an administrator
 * @param life null for eight hours
 * @param longLived whether to return the published admin kubeconfig, in place of a new short-lived one
 */
public record KubeconfigRequest(
        @Nullable String user,
        List<String> groups,
        @Nullable Duration life,
        boolean longLived) {
    private static final Duration USUAL_LIFE = Duration.ofHours(8);

    /** Kubernetes signs no certificate with a shorter lifetime. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(10);

    /** The expiry is empty for the published admin kubeconfig. */
    public record Result(String kubeconfig, Optional<Instant> expires) {
        @Override
        public String toString() {
            return "A kubeconfig";
        }
    }

    public KubeconfigRequest {
        if (groups.stream().anyMatch(group -> group.strip().equals(Names.MASTERS_GROUP))) {
            throw new ClientException(
                    "--group: no binding limits system:masters, and none can be taken from it. Use kubeadm:cluster-admins.");
        }
        if (user == null ? !groups.isEmpty() : user.isBlank()) {
            throw new ClientException("Name the user with --user.");
        }
        if (longLived && (user != null || life != null)) {
            throw new ClientException(
                    "--long-lived prints the published kubeconfig as it is. Leave it out to use --user or --ttl.");
        }
        if (life != null && life.compareTo(SHORTEST_LIFE) < 0) {
            throw new ClientException("--ttl: Kubernetes signs no certificate for less than 10m.");
        }
    }

    public Result run(Management management, Management.Name name) {
        Unstructured cluster = management.cluster(name);
        String encoded = management
                .one(ApiReader.CORE, cluster.namespace(), "secrets", cluster.text("/status/kubeconfig/name"))
                .text("/data/" + Names.KUBECONFIG_KEY);
        if (encoded.isEmpty()) {
            throw new ClientException("HostedCluster %s has no kubeconfig yet. 'hostplane explain %1$s' says why."
                    .formatted(cluster.key()));
        }
        AdminAccess admin = AdminAccess.read(new String(Base64.getDecoder().decode(encoded), UTF_8), cluster.key());
        boolean kubernetes = Flavour.ofImage(cluster.text("/spec/release/image")) == Flavour.KUBERNETES;
        // OpenShift issues its own kubeconfigs, and Hostplane cannot revoke them.
        if (longLived || (!kubernetes && user == null && life == null)) {
            return new Result(admin.text(), Optional.empty());
        }
        if (!cluster.holds(ConditionTypes.AVAILABLE)) {
            throw new ClientException(
                    "HostedCluster %s is not available, so it signs no certificate. 'hostplane explain %1$s' says why. --long-lived prints the published kubeconfig."
                            .formatted(cluster.key()));
        }
        Identity identity = user == null
                ? Identity.client("hostplane-admin", administrators(admin, kubernetes))
                : Identity.client(
                        user.strip(), groups.stream().map(String::strip).toArray(String[]::new));
        Credential credential = admin.certify(identity, requireNonNullElse(life, USUAL_LIFE));
        return new Result(
                new Kubeconfig(cluster.name(), admin.server(), admin.authorities())
                        .withCertificate(identity.name(), credential),
                Optional.of(credential.certificate().getNotAfter().toInstant()));
    }

    /** Returns the groups of the published kubeconfig, so that revoking it also revokes the new one. */
    private static String[] administrators(AdminAccess admin, boolean kubernetes) {
        List<String> published = Identity.of(admin.credential().certificate()).groups();
        return published.contains(Names.ADMIN_GROUP)
                ? published.toArray(String[]::new)
                : new String[] {kubernetes ? "kubeadm:cluster-admins" : "system:cluster-admins"};
    }
}
