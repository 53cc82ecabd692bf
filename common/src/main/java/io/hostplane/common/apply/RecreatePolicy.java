package io.hostplane.common.apply;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.StatusCause;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Decides whether an object that cannot be changed may be deleted and made again. */
public final class RecreatePolicy {
    private static final int UNPROCESSABLE = 422;
    private static final Pattern IMMUTABLE =
            Pattern.compile("is immutable|cannot change roleRef|may not change once set");
    private static final Set<String> STATELESS =
            Set.of("Deployment", "DaemonSet", "Job", "RoleBinding", "ClusterRoleBinding");

    private RecreatePolicy() {}

    /** Whether the server objects only to immutable fields, and so would accept the object as a new one. */
    public static boolean wouldHelp(KubernetesClientException refusal) {
        if (refusal.getCode() != UNPROCESSABLE
                || refusal.getStatus() == null
                || refusal.getStatus().getDetails() == null) {
            return false;
        }
        List<StatusCause> causes = refusal.getStatus().getDetails().getCauses();
        return !causes.isEmpty()
                && causes.stream()
                        .allMatch(cause -> IMMUTABLE.matcher(cause.getMessage()).find());
    }

    /** Whether the live object holds nothing that the desired one would not bring back. */
    public static boolean losesNothing(HasMetadata live, HasMetadata desired) {
        if (live instanceof Secret was && desired instanceof Secret wanted) {
            return wanted.getData().keySet().containsAll(was.getData().keySet());
        }
        if (live instanceof ConfigMap was && desired instanceof ConfigMap wanted) {
            return wanted.getData().keySet().containsAll(was.getData().keySet())
                    && wanted.getBinaryData()
                            .keySet()
                            .containsAll(was.getBinaryData().keySet());
        }
        // Any other type of Service has a node port or an external address that clients rely on.
        return live instanceof Service service
                ? "ClusterIP".equals(service.getSpec().getType())
                : STATELESS.contains(live.getKind());
    }
}
