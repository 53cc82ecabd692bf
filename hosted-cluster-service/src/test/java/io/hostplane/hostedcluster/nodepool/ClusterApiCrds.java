package io.hostplane.hostedcluster.nodepool;

import static io.hostplane.testing.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.hostplane.hostedcluster.clusterapi.CapiVersion;
import java.util.stream.Stream;

/** Changes Cluster API's CRDs as an administrator would. */
record ClusterApiCrds(KubernetesClient client) {
    static final String NO_CONVERTER = "{strategy: None, webhook: null}";
    static final String ABSENT_CONVERTER =
            "{strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {service: {namespace: absent, name: absent}}}}";

    private static final String VERSION =
            "{name: %s, served: true, storage: %s, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}";

    /** As an upgrade of Cluster API does. The CRDs must serve both versions, and keep their schemas. */
    void store(CapiVersion stored) {
        all().forEach(crd -> crd.edit(it -> {
            it.getSpec()
                    .getVersions()
                    .forEach(version -> version.setStorage(version.getName().equals(stored.toString())));
            return it;
        }));
    }

    /** The CRDs lose their schemas, so that they need no real converter. */
    void serveBoth(CapiVersion stored, String conversion) {
        String patch = PoolHandle.json("spec: {conversion: %s, versions: %s}"
                .formatted(
                        conversion,
                        Stream.of(CapiVersion.values())
                                .map(version -> VERSION.formatted(version, version == stored))
                                .toList()));
        all().forEach(crd -> crd.patch(PatchContext.of(PatchType.JSON_MERGE), patch));
    }

    /** With their objects, since a version that has been stored cannot be dropped. */
    void remove() {
        serveBoth(CapiVersion.V1BETA2, NO_CONVERTER);
        all().forEach(Resource::delete);
        eventually(() -> assertThat(all().map(Resource::get)).containsOnlyNulls());
    }

    private Stream<Resource<CustomResourceDefinition>> all() {
        return CapiVersion.V1BETA1.kinds().stream()
                .map(kind -> client.resources(CustomResourceDefinition.class)
                        .withName(HasMetadata.getFullResourceName(kind)));
    }
}
