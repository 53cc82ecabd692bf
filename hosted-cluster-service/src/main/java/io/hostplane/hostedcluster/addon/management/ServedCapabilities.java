package io.hostplane.hostedcluster.addon.management;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.openshift.api.model.Route;
import io.hostplane.common.client.ApiDiscovery;
import io.hostplane.hostedcluster.clusterapi.V1Beta1;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.hostplane.support.network.OpenShiftNetwork;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.actuate.info.Info;
import org.springframework.boot.actuate.info.InfoContributor;
import org.springframework.stereotype.Component;

/** Says in {@code /actuator/info} which of the optional APIs the management cluster serves. */
@Component
final class ServedCapabilities implements InfoContributor {
    private static final List<Class<? extends HasMetadata>> KINDS = List.of(
            Route.class,
            ExternalResource.SecurityConstraints.class,
            ExternalResource.OpenShiftIngress.class,
            OpenShiftNetwork.class,
            Config.Infrastructure.class,
            Config.ClusterVersion.class,
            Config.Proxy.class,
            Config.Image.class,
            Config.MirrorSet.class,
            Config.SourcePolicy.class,
            Config.IngressController.class,
            ExternalResource.PodMonitor.class,
            V1Beta1.Cluster.class);

    private final ApiDiscovery discovery;

    ServedCapabilities(ApiDiscovery discovery) {
        this.discovery = discovery;
    }

    @Override
    public void contribute(Info.Builder info) {
        Map<String, Boolean> served = new TreeMap<>();
        KINDS.forEach(kind -> served.put(HasMetadata.getFullResourceName(kind), discovery.serves(kind)));
        info.withDetail("capabilities", served);
    }
}
