package io.hostplane.local.management;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.KubernetesClient;

/** The chart's ValidatingAdmissionPolicies, which refuse the deletion of protected clusters. */
public final class AdmissionPolicies {
    private static final String FIELD_MANAGER = "hostplane-policies";

    private AdmissionPolicies() {}

    /** Call this once the CRDs are served: the API server looks for a kind that it has missed only twice a minute. */
    public static void install(KubernetesClient client) {
        client.load(requireNonNull(AdmissionPolicies.class.getResourceAsStream("policies/protect.yaml")))
                .fieldManager(FIELD_MANAGER)
                .forceConflicts()
                .serverSideApply();
    }
}
