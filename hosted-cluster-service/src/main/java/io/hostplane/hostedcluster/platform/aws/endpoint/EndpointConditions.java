package io.hostplane.hostedcluster.platform.aws.endpoint;

import com.fasterxml.jackson.databind.JsonNode;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.HostedCluster;
import io.hostplane.api.v1beta1.platform.AwsPlatform;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.common.status.Verdict;
import io.hostplane.hostedcluster.cluster.ClusterAddOn;
import io.hostplane.hostedcluster.fleet.Owners;
import io.hostplane.hostedcluster.platform.aws.account.OnPrivateAws;
import io.hostplane.hostedcluster.resource.ExternalResource.AwsEndpointService;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Copies the state of a private cluster's endpoint services and VPC endpoints into the cluster's conditions. */
@Component
@Order(20)
@OnPrivateAws
@ConditionalOnBooleanProperty(name = "hostplane.openshift.enabled", matchIfMissing = true)
final class EndpointConditions implements ClusterAddOn {
    private final ApiDiscovery discovery;

    /** This is fixed when the controller starts, so that it matches the event sources. */
    private volatile boolean served;

    EndpointConditions(ApiDiscovery discovery) {
        this.discovery = discovery;
    }

    @Override
    public List<EventSource<?, HostedCluster>> eventSources(EventSourceContext<HostedCluster> context) {
        served = discovery.serves(AwsEndpointService.class);
        if (!served) {
            return List.of();
        }
        return List.of(new InformerEventSource<>(
                InformerEventSourceConfiguration.from(AwsEndpointService.class, HostedCluster.class)
                        .withSecondaryToPrimaryMapper(Owners::inControlPlane)
                        .build(),
                context));
    }

    @Override
    public List<Verdict> observe(Context<HostedCluster> context, Applier applier) {
        AwsPlatform aws = context.getPrimaryResource().getSpec().platform().aws();
        if (aws == null || !aws.hasPrivateEndpoint()) {
            return List.of();
        }
        List<AwsEndpointService> services = served
                ? context.getSecondaryResources(AwsEndpointService.class).stream()
                        .sorted(Comparator.comparing(Metadata::key))
                        .toList()
                : List.of();
        return List.of(
                combined(EndpointServiceReconciler.AVAILABLE, services), combined("AWSEndpointAvailable", services));
    }

    private Verdict combined(String type, List<AwsEndpointService> services) {
        List<String> failures = new ArrayList<>();
        int good = 0;
        for (AwsEndpointService service : services) {
            for (JsonNode condition : service.status().path("conditions")) {
                if (condition.path("type").asText().equals(type)) {
                    switch (condition.path("status").asText()) {
                        case "True" -> good++;
                        case "False" ->
                            failures.add(Metadata.describe(service) + ": "
                                    + condition.path("message").asText());
                        default -> {}
                    }
                }
            }
        }
        if (!failures.isEmpty()) {
            return Verdict.neutral(type, false, EndpointServices.ERROR, String.join(" ", failures));
        }
        return good > 0 && good == services.size()
                ? Verdict.neutral(type, true, EndpointServiceReconciler.SUCCESS, "All are available.")
                : Verdict.unknown(
                        type,
                        served
                                ? "Waiting for the control plane's AWSEndpointServices to report."
                                : "The management cluster serves no AWSEndpointServices. Run ./install-crds aws.");
    }
}
