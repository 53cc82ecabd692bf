package io.hostplane.local.management;

import io.hostplane.local.LocalException;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.process.HealthCheck;
import io.hostplane.local.process.PortRegistry;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.programs.Program;
import io.hostplane.pki.Credential;
import io.hostplane.pki.Identity;
import io.hostplane.pki.Kubeconfig;
import io.hostplane.pki.Sha256;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prepares the files of a management cluster in a group's directory, and describes its processes. */
public final class ManagementCluster {
    public static final String ETCD = Program.ETCD.fileName();
    public static final String API_SERVER = Program.API_SERVER.fileName();
    public static final String CONTROLLER_MANAGER = Program.CONTROLLER_MANAGER.fileName();
    public static final List<String> PROCESSES = List.of(ETCD, API_SERVER, CONTROLLER_MANAGER);
    public static final String ADMIN_KUBECONFIG = "management.kubeconfig";

    private static final String ADMIN = "admin";
    private static final List<String> ADMINISTRATORS = List.of(ADMIN, CONTROLLER_MANAGER);
    private static final String HOST = "127.0.0.1";
    private static final String ETCD_PEER = "etcd-peer";
    private static final String ETCD_HEALTH = "etcd-health";
    private static final String AUDIT_POLICY = """
            apiVersion: audit.k8s.io/v1
            kind: Policy
            omitStages: [RequestReceived]
            rules:
              - level: Metadata
            """;

    private final Path root;
    private final Path directory;
    private final Path programs;
    private final ManagementFiles files;
    private final Map<String, Integer> ports;
    private final String apiServerAddress;

    /** Listens on loopback only, on ports that the registry chooses. */
    public ManagementCluster(ProcessGroup group, Path programs, PortRegistry registry) {
        this(group, programs, claim(group, registry, API_SERVER), HOST);
    }

    private ManagementCluster(ProcessGroup group, Path programs, Map<String, Integer> ports, String apiServerAddress) {
        this.root = group.directory();
        this.directory = root.resolve("management");
        this.programs = programs;
        this.files = new ManagementFiles(directory.resolve("pki"));
        this.ports = ports;
        this.apiServerAddress = apiServerAddress;
    }

    /** Listens on every address, because a container's published port does not reach loopback. The port may change between starts. */
    public static ManagementCluster onEveryAddress(ProcessGroup group, Path programs, PortRegistry registry, int port) {
        if (!registry.claim(port, group.directory())) {
            throw new LocalException(
                    "Port " + port + " belongs to a guest. Choose another for the management cluster.");
        }
        Map<String, Integer> ports = new HashMap<>(claim(group, registry));
        ports.put(API_SERVER, port);
        return new ManagementCluster(group, programs, ports, "0.0.0.0");
    }

    private static Map<String, Integer> claim(ProcessGroup group, PortRegistry registry, String... more) {
        return group.ports(
                Stream.concat(Stream.of(ETCD, ETCD_PEER, ETCD_HEALTH, CONTROLLER_MANAGER), Stream.of(more))
                        .toList(),
                name -> registry.claimAny(group.directory()));
    }

    public Path adminKubeconfig() {
        return root.resolve(ADMIN_KUBECONFIG);
    }

    /** The kubeconfig of a service, which may do nothing until {@link ServiceRoles} has granted it its roles. */
    public Path kubeconfig(String user) {
        return user.equals(ADMIN) ? adminKubeconfig() : directory.resolve(user + ".kubeconfig");
    }

    public Path auditLog() {
        return root.resolve("audit.log");
    }

    /** Writes the files that are missing or due for renewal, and returns the processes to declare. */
    public List<ProcessSpec> prepare(boolean audit) {
        Credential authority = files.authority("ca");
        Credential etcdAuthority = files.authority("etcd-ca");
        List<String> hosts = List.of(HOST, "localhost");
        String serving = files.leaf("serving", Identity.server("management", hosts), authority)
                .certificatePem();
        String etcd =
                files.leaf(ETCD, Identity.peer(ETCD, hosts), etcdAuthority).certificatePem();
        String etcdClient = files.leaf("etcd-client", Identity.client(API_SERVER), etcdAuthority)
                .certificatePem();

        Kubeconfig kubeconfig = new Kubeconfig("hostplane-management", url("https", API_SERVER), authority.bundlePem());
        StringBuilder tokens = new StringBuilder();
        for (String user : Stream.concat(ADMINISTRATORS.stream(), ServiceRoles.SERVICES.stream())
                .toList()) {
            String token = files.token(user);
            tokens.append(String.join(",", token, user, user))
                    .append(ADMINISTRATORS.contains(user) ? ",system:masters\n" : "\n");
            PrivateFiles.write(kubeconfig(user), kubeconfig.withToken(user, token));
        }
        Path tokenFile = PrivateFiles.write(directory.resolve("tokens.csv"), tokens.toString());
        return List.of(
                etcd(Sha256.of(etcd)),
                apiServer(tokenFile, audit, Sha256.of(serving + etcdClient + tokens)),
                controllerManager(Sha256.of(serving + tokens)));
    }

    private ProcessSpec etcd(String revision) {
        List<String> command = List.of(
                Program.ETCD.in(programs).toString(),
                "--name=management",
                "--logger=zap",
                "--data-dir=" + directory.resolve("etcd"),
                "--listen-client-urls=" + url("https", ETCD),
                "--advertise-client-urls=" + url("https", ETCD),
                "--listen-peer-urls=" + url("https", ETCD_PEER),
                "--initial-advertise-peer-urls=" + url("https", ETCD_PEER),
                "--initial-cluster=management=" + url("https", ETCD_PEER),
                "--listen-metrics-urls=" + url("http", ETCD_HEALTH),
                "--client-cert-auth=true",
                "--trusted-ca-file=" + files.certificate("etcd-ca"),
                "--cert-file=" + files.certificate(ETCD),
                "--key-file=" + files.key(ETCD),
                "--peer-client-cert-auth=true",
                "--peer-trusted-ca-file=" + files.certificate("etcd-ca"),
                "--peer-cert-file=" + files.certificate(ETCD),
                "--peer-key-file=" + files.key(ETCD));
        return new ProcessSpec(
                ETCD, command, List.of(), new HealthCheck(url("http", ETCD_HEALTH) + "/health", null), revision);
    }

    private ProcessSpec apiServer(Path tokenFile, boolean audit, String revision) {
        List<String> command = secureServer(
                Program.API_SERVER,
                "--advertise-address=" + HOST,
                "--endpoint-reconciler-type=none",
                "--etcd-servers=" + url("https", ETCD),
                "--etcd-cafile=" + files.certificate("etcd-ca"),
                "--etcd-certfile=" + files.certificate("etcd-client"),
                "--etcd-keyfile=" + files.key("etcd-client"),
                "--token-auth-file=" + tokenFile,
                "--authorization-mode=RBAC",
                "--allow-privileged=true",
                "--service-cluster-ip-range=10.96.0.0/16",
                "--service-account-issuer=https://kubernetes.default.svc",
                "--service-account-key-file=" + files.signingKey(),
                "--service-account-signing-key-file=" + files.signingKey(),
                "--shutdown-watch-termination-grace-period=1s");
        if (audit) {
            command.addAll(List.of(
                    "--audit-policy-file=" + PrivateFiles.write(directory.resolve("audit-policy.yaml"), AUDIT_POLICY),
                    "--audit-log-path=" + auditLog(),
                    "--audit-log-maxsize=1024",
                    "--audit-log-maxbackup=1"));
        }
        return new ProcessSpec(API_SERVER, command, List.of(ETCD), health(API_SERVER, "/readyz"), revision);
    }

    private ProcessSpec controllerManager(String revision) {
        List<String> command = secureServer(
                Program.CONTROLLER_MANAGER,
                "--kubeconfig=" + kubeconfig(CONTROLLER_MANAGER),
                "--leader-elect=false",
                // There is no node to run a pod, so the other controllers would have nothing to do.
                "--controllers=garbagecollector,namespace,serviceaccount,clusterrole-aggregation");
        return new ProcessSpec(
                CONTROLLER_MANAGER, command, List.of(API_SERVER), health(CONTROLLER_MANAGER, "/healthz"), revision);
    }

    private List<String> secureServer(Program program, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                program.in(programs).toString(),
                "--bind-address=" + (program == Program.API_SERVER ? apiServerAddress : HOST),
                "--secure-port=" + ports.get(program.fileName()),
                "--tls-cert-file=" + files.certificate("serving"),
                "--tls-private-key-file=" + files.key("serving"),
                "--profiling=false"));
        command.addAll(List.of(arguments));
        return command;
    }

    private HealthCheck health(String port, String path) {
        return new HealthCheck(
                url("https", port) + path, files.certificate("ca").toString());
    }

    private String url(String scheme, String port) {
        return scheme + "://" + HOST + ":" + ports.get(port);
    }
}
