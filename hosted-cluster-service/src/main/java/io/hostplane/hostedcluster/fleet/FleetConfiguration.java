package io.hostplane.hostedcluster.fleet;

import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.reconcile.ServiceEvents;
import io.hostplane.common.status.Events;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Sends the problems of the singleton controllers, which have no status, to this service's Deployment as Events. */
@Configuration(proxyBeanMethods = false)
class FleetConfiguration {
    @Bean
    ServiceEvents serviceEvents(
            Clock clock, ServiceIdentity identity, OperatorNamespace namespace, InstallationProperties installation) {
        return new ServiceEvents(new Events(clock, identity), namespace, installation.deploymentName());
    }
}
