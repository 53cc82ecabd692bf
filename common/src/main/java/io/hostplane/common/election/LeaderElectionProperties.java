package io.hostplane.common.election;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.hostplane.common.Checks;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How a service's replicas agree on the one that writes.
 *
 * @param namespace Where the Lease is. By default the pod's namespace, or that of the kubeconfig's context.
 * @param leaseDuration How long after the last renewal another replica may take over. Whole seconds.
 * @param renewDeadline How long after the last renewal the leader stops writing. The gap to the lease duration is what the replicas' clocks may differ by.
 * @param retryPeriod How often the Lease is renewed, or tried for.
 */
@ConfigurationProperties(prefix = "hostplane.leader-election", ignoreUnknownFields = false)
public record LeaderElectionProperties(
        @Nullable String namespace,
        @DefaultValue("15s") Duration leaseDuration,
        @DefaultValue("10s") Duration renewDeadline,
        @DefaultValue("2s") Duration retryPeriod) {
    public LeaderElectionProperties {
        Checks.requireAtLeast(Duration.ofMillis(100), retryPeriod, "hostplane.leader-election.retry-period");
        Checks.require(
                renewDeadline.compareTo(retryPeriod.multipliedBy(2)) >= 0,
                "hostplane.leader-election.renew-deadline must be at least twice the retry-period.");
        Checks.require(
                leaseDuration.compareTo(renewDeadline) > 0 && leaseDuration.toMillisPart() == 0,
                "hostplane.leader-election.lease-duration must be whole seconds, and longer than the renew-deadline.");
    }

    public String namespaceOrDefault(KubernetesClient client) {
        return requireNonNullElse(namespace, requireNonNullElse(client.getNamespace(), "default"));
    }
}
