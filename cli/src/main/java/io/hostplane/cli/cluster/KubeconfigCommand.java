package io.hostplane.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hostplane.api.ConditionTypes;
import io.hostplane.api.contract.Names;
import io.hostplane.api.value.Flavour;
import io.hostplane.cli.client.Connection;
import io.hostplane.cli.client.Management;
import io.hostplane.cli.client.TimeConverter;
import io.hostplane.client.fleet.ApiReader;
import io.hostplane.client.fleet.Unstructured;
import io.hostplane.local.LocalException;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Kubeconfig;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code hostplane kubeconfig}. */
@Command(
        name = "kubeconfig",
        description = "Prints a kubeconfig for a cluster's administrator, or for another user, that works for 8 hours.")
public final class KubeconfigCommand implements Runnable {
    private static final Duration USUAL_LIFE = Duration.ofHours(8);

    /** Kubernetes signs for no less. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(10);

    @Parameters(paramLabel = "NAME", description = "The cluster, as NAME or NAMESPACE/NAME.")
    private String name = "";

    @Option(
            names = "--user",
            paramLabel = "USER",
            description = "Whom it is for. Default: an administrator, by a role binding of the cluster")
    private @Nullable String user;

    @Option(names = "--group", paramLabel = "GROUP", description = "One of that user's groups. It may be repeated.")
    private List<String> groups = List.of();

    @Option(
            names = "--ttl",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "How long it works, from 10m. Default: 8h")
    private @Nullable Duration life;

    @Option(
            names = "--long-lived",
            description =
                    "Print the published admin kubeconfig, which works for up to a year. The cluster need not answer.")
    private boolean longLived;

    @Mixin
    private Connection connection = new Connection();

    @Override
    public void run() {
        if (groups.stream().anyMatch(group -> group.strip().equals(Names.MASTERS_GROUP))) {
            throw new LocalException(
                    "--group: no binding limits system:masters, and none can be taken from it. Use kubeadm:cluster-admins.");
        }
        if (user == null ? !groups.isEmpty() : user.isBlank()) {
            throw new LocalException("Name the user with --user.");
        }
        if (longLived && (user != null || life != null)) {
            throw new LocalException(
                    "--long-lived prints the published kubeconfig as it is. Leave it out to use --user or --ttl.");
        }
        if (life != null && life.compareTo(SHORTEST_LIFE) < 0) {
            throw new LocalException("--ttl: Kubernetes signs no certificate for less than 10m.");
        }
        try (Management management = connection.open()) {
            Unstructured cluster = management.cluster(management.name(name));
            String encoded = management
                    .one(ApiReader.CORE, cluster.namespace(), "secrets", cluster.text("/status/kubeconfig/name"))
                    .text("/data/" + Names.KUBECONFIG_KEY);
            if (encoded.isEmpty()) {
                throw new LocalException("HostedCluster %s has no kubeconfig yet. 'hostplane explain %1$s' says why."
                        .formatted(cluster.key()));
            }
            AdminAccess admin = AdminAccess.read(new String(Base64.getDecoder().decode(encoded), UTF_8), cluster.key());
            boolean kubernetes = Flavour.ofImage(cluster.text("/spec/release/image")) == Flavour.KUBERNETES;
            // An OpenShift payload has kubeconfigs of its own, and Hostplane cannot revoke them.
            if (longLived || (!kubernetes && user == null && life == null)) {
                System.out.print(admin.text());
                return;
            }
            if (!cluster.holds(ConditionTypes.AVAILABLE)) {
                throw new LocalException(
                        "HostedCluster %s is not available, so it signs no certificate. 'hostplane explain %1$s' says why. --long-lived prints the published kubeconfig."
                                .formatted(cluster.key()));
            }
            Identity identity = user == null
                    ? Identity.client("hostplane-admin", administrators(admin, kubernetes))
                    : Identity.client(
                            user.strip(), groups.stream().map(String::strip).toArray(String[]::new));
            Credential credential = admin.certify(identity, requireNonNullElse(life, USUAL_LIFE));
            System.out.print(new Kubeconfig(cluster.name(), admin.server(), admin.authorities())
                    .withCertificate(identity.name(), credential));
            System.err.println(
                    "This works until " + credential.certificate().getNotAfter().toInstant() + ".");
        }
    }

    /** Those of the published kubeconfig, so that its revocation covers this one too. */
    private static String[] administrators(AdminAccess admin, boolean kubernetes) {
        List<String> published = Identity.of(admin.credential().certificate()).groups();
        return published.contains(Names.ADMIN_GROUP)
                ? published.toArray(String[]::new)
                : new String[] {kubernetes ? "kubeadm:cluster-admins" : "system:cluster-admins"};
    }
}
