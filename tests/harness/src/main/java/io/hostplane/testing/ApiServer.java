package io.hostplane.testing;

import io.fabric8.kubernetes.api.model.EndpointsBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.hostplane.local.files.PrivateFiles;
import io.hostplane.local.management.CrdInstaller;
import io.hostplane.local.management.LocalClients;
import io.hostplane.local.management.ManagementCluster;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.local.management.ServiceRoles;
import io.hostplane.local.process.ProcessGroup;
import io.hostplane.local.process.ProcessId;
import io.hostplane.local.process.ProcessSpec;
import io.hostplane.local.process.ProcessSupervisor;
import io.hostplane.local.process.StartupDeadline;
import io.hostplane.local.programs.UserCache;
import io.hostplane.pki.Credential;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real etcd, kube-apiserver and kube-controller-manager on loopback, with Hostplane's CRDs and an audit log. */
public final class ApiServer implements AutoCloseable {
    private final ProcessGroup processes;
    private final ManagementCluster cluster;
    private final Thread onExit = new Thread(this::destroy);
    private final KubernetesClient client;

    private ApiServer() {
        processes = new ProcessGroup(Workspace.temporaryDirectory());
        Runtime.getRuntime().addShutdownHook(onExit);
        cluster = new ManagementCluster(processes, Workspace.programs(UserCache.DEFAULT_VERSION), Workspace.ports());
        processes.declare(
                cluster.prepare(true).stream().map(this::takingCertificates).toList());
        new ProcessSupervisor(processes).startAndAwait(ManagementCluster.PROCESSES);
        client = LocalClients.open(cluster.adminKubeconfig(), "test");
        new CrdInstaller(client, StartupDeadline.with(processes)).installOurs();
    }

    /** A server of the caller's own, for a test that would disturb the shared one. */
    public static ApiServer start() {
        return new ApiServer();
    }

    /** An administrator's client, which the caller must not close. */
    public KubernetesClient client() {
        return client;
    }

    /** The administrator's. */
    public String token() {
        return client.getConfiguration().getAutoOAuthToken();
    }

    public Path kubeconfig() {
        return cluster.adminKubeconfig();
    }

    /** The CA of its serving certificate. It takes the client certificates that this signs. */
    public Credential authority() {
        return Credential.read(
                PrivateFiles.read(authorityFile("crt")).orElseThrow(),
                PrivateFiles.read(authorityFile("key")).orElseThrow());
    }

    /** An identity with the chart's permissions for this service, and no others. Its Lease is in {@code default}. */
    public Path kubeconfigOf(String service) {
        new ServiceRoles(client, "default", StartupDeadline.with(processes)).grant(service);
        return cluster.kubeconfig(service);
    }

    /** Serves another project's kind: by its real CRD, from this folder of {@code crds/}, if upstream's files are at hand. */
    public ApiServer install(Class<? extends HasMetadata> kind, String folder) {
        install(folder, List.of(kind));
        return this;
    }

    /** The same for several at once. Without a conversion webhook a CRD must store the version that it is used at. */
    public void install(String folder, List<Class<? extends HasMetadata>> kinds) {
        for (Class<? extends HasMetadata> kind : kinds) {
            CustomResourceDefinition crd = (CustomResourceDefinition) Workspace.upstreamRoot()
                    .map(root -> ManifestReader.read(root.resolve(
                                    "crds/%s/%s.yaml".formatted(folder, HasMetadata.getFullResourceName(kind))))
                            .get(0))
                    .orElseGet(() -> schemaless(kind));
            crd.getSpec().getVersions().removeIf(version -> !version.getName().equals(HasMetadata.getVersion(kind)));
            crd.getSpec().getVersions().forEach(version -> version.setStorage(true));
            if (HasMetadata.getGroup(kind).matches("infrastructure\\.cluster\\..*|capi-provider\\..*")) {
                // As install-crds does: by this label Cluster API finds the version of a provider's kind.
                crd.getMetadata().getLabels().put("cluster.x-k8s.io/v1beta1", HasMetadata.getVersion(kind));
            }
            client.resource(crd).serverSideApply();
        }
        kinds.forEach(kind ->
                Waiting.eventually(() -> client.resources(kind).inAnyNamespace().list()));
    }

    /** Serves a kind whose CRD is not among upstream's files. */
    public void installSchemaless(Class<? extends HasMetadata> kind) {
        client.resource(schemaless(kind)).serverSideApply();
        Waiting.eventually(() -> client.resources(kind).inAnyNamespace().list());
    }

    /** An API server on loopback publishes none, and operators write the address into NetworkPolicies. */
    public void publishEndpoints() {
        client.resource(new EndpointsBuilder()
                        .withNewMetadata()
                        .withNamespace("default")
                        .withName("kubernetes")
                        .endMetadata()
                        .addNewSubset()
                        .addNewAddress()
                        .withIp("192.0.2.1")
                        .endAddress()
                        .addNewPort(null, "https", 6443, "TCP")
                        .endSubset()
                        .build())
                .forceConflicts()
                .serverSideApply();
    }

    public AuditLog audit() {
        return new AuditLog(cluster.auditLog());
    }

    /** Creates a namespace that no other test uses, and returns its name. */
    public String newNamespace() {
        return client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withGenerateName("t")
                        .endMetadata()
                        .build())
                .create()
                .getMetadata()
                .getName();
    }

    public void restart() {
        processes.running(ManagementCluster.API_SERVER).ifPresent(ProcessId::kill);
        new ProcessSupervisor(processes).startAndAwait(ManagementCluster.PROCESSES);
    }

    @Override
    public void close() {
        client.close();
        destroy();
        Runtime.getRuntime().removeShutdownHook(onExit);
    }

    /** A CRD that takes any object of this kind. */
    public static HasMetadata schemaless(Class<? extends HasMetadata> kind) {
        return new KubernetesSerialization()
                .unmarshal(
                        """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %s}
                spec:
                  group: %s
                  names: {kind: %s, plural: %s}
                  scope: %s
                  versions:
                    - name: %s
                      served: true
                      storage: true
                      subresources: {status: {}}
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """.formatted(
                                        HasMetadata.getFullResourceName(kind),
                                        HasMetadata.getGroup(kind),
                                        HasMetadata.getKind(kind),
                                        HasMetadata.getPlural(kind),
                                        Namespaced.class.isAssignableFrom(kind) ? "Namespaced" : "Cluster",
                                        HasMetadata.getVersion(kind)),
                        CustomResourceDefinition.class);
    }

    private ProcessSpec takingCertificates(ProcessSpec spec) {
        List<String> command = new ArrayList<>(spec.command());
        if (spec.name().equals(ManagementCluster.API_SERVER)) {
            command.add("--client-ca-file=" + authorityFile("crt"));
        }
        return new ProcessSpec(spec.name(), command, spec.after(), spec.health(), spec.revision());
    }

    private Path authorityFile(String extension) {
        return processes.directory().resolve("management/pki/ca." + extension);
    }

    private void destroy() {
        processes.destroy(Workspace.ports());
    }
}
