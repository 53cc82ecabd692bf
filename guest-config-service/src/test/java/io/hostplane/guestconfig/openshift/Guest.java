package io.hostplane.guestconfig.openshift;

import static io.hostplane.testing.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.utils.ApiVersionUtil;
import io.hostplane.common.remote.Json;
import io.hostplane.common.remote.Kind;
import io.hostplane.common.remote.ObjectName;
import io.hostplane.guestconfig.Plane;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.local.management.ManifestReader;
import io.hostplane.testing.ApiServer;
import io.hostplane.testing.Examples;
import io.hostplane.testing.Workspace;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A real API server that stands for an OpenShift guest. Objects are named as in {@code DNS cluster} or {@code Secret a/b}. */
final class Guest implements AutoCloseable {
    static final List<String> AGGREGATED = List.of("openshift-apiserver", "openshift-oauth-apiserver", "packageserver");

    private record Type(String apiVersion, String kind, String plural, boolean namespaced) {
        static Type parse(String line) {
            List<String> words = List.of(line.split(" ", -1));
            return new Type(words.get(0), words.get(1), words.get(2), words.size() > 3);
        }

        String group() {
            return apiVersion.substring(0, apiVersion.indexOf('/'));
        }
    }

    private static final List<Type> CUSTOM = """
            config.openshift.io/v1 Build builds
            config.openshift.io/v1 ClusterOperator clusteroperators
            config.openshift.io/v1 ClusterVersion clusterversions
            config.openshift.io/v1 DNS dnses
            config.openshift.io/v1 Image images
            config.openshift.io/v1 ImageDigestMirrorSet imagedigestmirrorsets
            config.openshift.io/v1 Infrastructure infrastructures
            config.openshift.io/v1 Ingress ingresses
            config.openshift.io/v1 Network networks
            config.openshift.io/v1 OperatorHub operatorhubs
            config.openshift.io/v1 Project projects
            config.openshift.io/v1 Proxy proxies
            imageregistry.operator.openshift.io/v1 Config configs
            monitoring.coreos.com/v1 PrometheusRule prometheusrules namespaced
            monitoring.coreos.com/v1 ServiceMonitor servicemonitors namespaced
            oauth.openshift.io/v1 OAuthClient oauthclients
            operator.openshift.io/v1 ClusterCSIDriver clustercsidrivers
            operator.openshift.io/v1 CSISnapshotController csisnapshotcontrollers
            operator.openshift.io/v1 IngressController ingresscontrollers namespaced
            operator.openshift.io/v1 Network networks
            operator.openshift.io/v1 Storage storages
            operator.openshift.io/v1alpha1 ImageContentSourcePolicy imagecontentsourcepolicies
            operators.coreos.com/v1alpha1 CatalogSource catalogsources namespaced
            snapshot.storage.k8s.io/v1 VolumeSnapshotClass volumesnapshotclasses
            """.lines().map(Type::parse).toList();

    private static final List<Type> BUILT_IN = """
            v1 ConfigMap configmaps
            v1 Endpoints endpoints
            v1 Namespace namespaces
            v1 Pod pods
            v1 Secret secrets
            v1 Service services
            v1 ServiceAccount serviceaccounts
            admissionregistration.k8s.io/v1 MutatingWebhookConfiguration mutatingwebhookconfigurations
            admissionregistration.k8s.io/v1 ValidatingAdmissionPolicy validatingadmissionpolicies
            admissionregistration.k8s.io/v1 ValidatingAdmissionPolicyBinding validatingadmissionpolicybindings
            admissionregistration.k8s.io/v1 ValidatingWebhookConfiguration validatingwebhookconfigurations
            apiextensions.k8s.io/v1 CustomResourceDefinition customresourcedefinitions
            apiregistration.k8s.io/v1 APIService apiservices
            apps/v1 DaemonSet daemonsets
            apps/v1 Deployment deployments
            rbac.authorization.k8s.io/v1 ClusterRole clusterroles
            rbac.authorization.k8s.io/v1 ClusterRoleBinding clusterrolebindings
            rbac.authorization.k8s.io/v1 Role roles
            rbac.authorization.k8s.io/v1 RoleBinding rolebindings
            storage.k8s.io/v1 StorageClass storageclasses
            """.lines().map(Type::parse).toList();

    /** The version operator's. */
    private static final List<String> NAMESPACES = List.of(
            "openshift",
            "openshift-config",
            "openshift-config-managed",
            "openshift-cluster-csi-drivers",
            "openshift-dns-operator",
            "openshift-image-registry",
            "openshift-ingress-operator",
            "openshift-kube-apiserver-operator",
            "openshift-marketplace");

    private final ApiServer server = ApiServer.start();

    Guest() {
        CUSTOM.forEach(type -> server.client().resource(definition(type)).create());
        NAMESPACES.forEach(name -> create("Namespace " + name, "{}"));
        // The API server would try the address of any other Service behind an APIService.
        AGGREGATED.forEach(name -> create("Service default/" + name, "spec: {clusterIP: None}"));
        CUSTOM.forEach(type -> eventually(() ->
                assertThat(server.client().raw("/apis/" + type.apiVersion)).contains('"' + type.plural + '"')));
    }

    ApiServer server() {
        return server;
    }

    /** The first kind of that name counts, unless an API version comes before it. */
    static ObjectName name(String words) {
        List<String> parts = List.of(words.split(" ", -1));
        String kind = parts.get(parts.size() - 2);
        Kind type = new Kind(parts.size() == 3 ? parts.get(0) : type(it -> it.kind.equals(kind)).apiVersion, kind);
        String[] key = parts.get(parts.size() - 1).split("/", 2);
        return key.length == 1 ? type.named(key[0]) : type.named(key[0], key[1]);
    }

    /** A missing node if there is none. */
    JsonNode get(String name) {
        return get(name(name));
    }

    JsonNode get(ObjectName name) {
        return Optional.ofNullable(resource(name).get()).map(Json::tree).orElse(MissingNode.getInstance());
    }

    /** The text of a Secret's entry. */
    String entry(String secret, String key) {
        return new String(
                Base64.getDecoder()
                        .decode(get("Secret " + secret).path("data").path(key).asText()),
                UTF_8);
    }

    void create(String name, String yaml) {
        ObjectNode object = GuestObject.blank(name(name));
        Examples.merge(object, yaml);
        objects(name(name))
                .resource(Json.MAPPER.convertValue(object, GenericKubernetesResource.class))
                .create();
    }

    /** A JSON merge patch, in YAML. */
    void patch(String name, String yaml) {
        patch(name(name), yaml);
    }

    void patch(ObjectName name, String yaml) {
        resource(name).patch(PatchContext.of(PatchType.JSON_MERGE), Plane.json(yaml));
    }

    void patchStatus(String name, String yaml) {
        resource(name(name))
                .subresource("status")
                .patch(PatchContext.of(PatchType.JSON_MERGE), "{\"status\":" + Plane.json(yaml) + "}");
    }

    void delete(String... names) {
        Stream.of(names).map(Guest::name).forEach(this::delete);
    }

    void delete(ObjectName name) {
        resource(name).delete();
    }

    /** Asserts that the object has these fields, in YAML. */
    void has(String name, String yaml) {
        assertHas(get(name), yaml);
    }

    void lacks(String name) {
        assertThat(get(name).isMissingNode()).as("%s is absent", name).isTrue();
    }

    static void assertHas(JsonNode object, String yaml) {
        ObjectNode fields = Json.object();
        Examples.merge(fields, yaml);
        if (object.path("metadata") instanceof ObjectNode metadata) {
            metadata.remove("managedFields");
        }
        assertThat(!object.isMissingNode() && Json.contains(object, fields))
                .as("%s has %s", object, fields)
                .isTrue();
    }

    /** Removes what the next control plane would adopt as it is. */
    void reset() {
        Stream.of(
                        "Build",
                        "Config",
                        "DNS",
                        "Image",
                        "Infrastructure",
                        "Ingress",
                        "Network",
                        "operator.openshift.io/v1 Network",
                        "OperatorHub",
                        "Proxy")
                .forEach(kind -> delete(kind + " cluster"));
        delete(
                "ClusterVersion version",
                "IngressController openshift-ingress-operator/default",
                "MutatingWebhookConfiguration aws-pod-identity",
                "Secret openshift-ingress-operator/cloud-credentials",
                "Secret openshift-image-registry/installer-cloud-credentials",
                "Service openshift-ingress/router-nodeport-default");
    }

    @Override
    public void close() {
        server.close();
    }

    private Resource<GenericKubernetesResource> resource(ObjectName name) {
        return objects(name).withName(name.name());
    }

    private NonNamespaceOperation<
                    GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>>
            objects(ObjectName name) {
        Type type = type(it -> it.kind.equals(name.kind()) && it.apiVersion.equals(name.apiVersion()));
        var objects = server.client()
                .genericKubernetesResources(new ResourceDefinitionContext.Builder()
                        .withGroup(ApiVersionUtil.trimGroupOrNull(type.apiVersion))
                        .withVersion(ApiVersionUtil.trimVersion(type.apiVersion))
                        .withKind(type.kind)
                        .withPlural(type.plural)
                        .withNamespaced(name.namespace() != null)
                        .build());
        return name.namespace() == null ? objects : objects.inNamespace(name.namespace());
    }

    private static Type type(Predicate<Type> test) {
        return Stream.concat(CUSTOM.stream(), BUILT_IN.stream())
                .filter(test)
                .findFirst()
                .orElseThrow();
    }

    /** The real CRD if upstream's files have it, and else one without a schema. */
    private HasMetadata definition(Type type) {
        String name = type.plural + "." + type.group();
        return Workspace.upstreamRoot().stream()
                .flatMap(root -> Stream.of("openshift", "monitoring")
                        .map(folder -> root.resolve("crds/%s/%s.yaml".formatted(folder, name))))
                .filter(Files::exists)
                .<HasMetadata>map(file -> ManifestReader.read(file).get(0))
                .findFirst()
                .orElseGet(() -> server.client()
                        .getKubernetesSerialization()
                        .unmarshal(
                                """
                        apiVersion: apiextensions.k8s.io/v1
                        kind: CustomResourceDefinition
                        metadata: {name: %s, annotations: {api-approved.kubernetes.io: unapproved}}
                        spec:
                          group: %s
                          names: {kind: %s, plural: %s}
                          scope: %s
                          versions:
                            - name: %s
                              served: true
                              storage: true
                              subresources: %s
                              schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                        """.formatted(
                                                name,
                                                type.group(),
                                                type.kind,
                                                type.plural,
                                                type.namespaced ? "Namespaced" : "Cluster",
                                                ApiVersionUtil.trimVersion(type.apiVersion),
                                                name.equals("networks.config.openshift.io") ? "{}" : "{status: {}}"),
                                CustomResourceDefinition.class));
    }
}
