package io.hostplane.controlplane.pod;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.common.status.Problem;
import java.util.function.Supplier;

/**
 * Turns the API server's refusal of an object into a problem. Kubernetes validates labels, tolerations and ports better than
 * Hostplane could.
 */
final class Refusals {
    private static final int UNPROCESSABLE = 422;

    private Refusals() {}

    static <T> T explained(Supplier<T> request, String advice) {
        try {
            return request.get();
        } catch (KubernetesClientException e) {
            if (e.getCode() != UNPROCESSABLE) {
                throw e;
            }
            throw Problem.invalid(Problem.explain(e) + ". " + advice);
        }
    }
}
