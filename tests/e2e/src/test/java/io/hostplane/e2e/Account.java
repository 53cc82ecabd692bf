package io.hostplane.e2e;

import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;

/** A user, as the API server's authorizer sees it. */
record Account(KubernetesClient admin, String user) {
    static Account ofService(KubernetesClient admin, String service) {
        return new Account(admin, "system:serviceaccount:%s:hostplane-%s".formatted(Helm.NAMESPACE, service));
    }

    /**
     * Asks by SubjectAccessReview.
     *
     * @param resource as in {@code secrets} or {@code nodepools.hypershift.openshift.io/scale}
     * @param namespace empty for all
     */
    boolean may(String verb, String resource, String namespace) {
        String[] subresource = resource.split("/", 2);
        String[] group = subresource[0].split("\\.", 2);
        return admin.authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withUser(user)
                        .withNewResourceAttributes()
                        .withVerb(verb)
                        .withResource(group[0])
                        .withGroup(group.length > 1 ? group[1] : "")
                        .withSubresource(subresource.length > 1 ? subresource[1] : "")
                        .withNamespace(namespace)
                        .endResourceAttributes()
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed();
    }

    /** A client that acts as this user. The caller closes it. */
    KubernetesClient open() {
        return new KubernetesClientBuilder()
                .withConfig(new ConfigBuilder(admin.getConfiguration())
                        .withImpersonateUsername(user)
                        .build())
                .build();
    }
}
