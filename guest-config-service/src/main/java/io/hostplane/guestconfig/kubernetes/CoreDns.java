package io.hostplane.guestconfig.kubernetes;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.v1beta1.AvailabilityPolicy;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.value.Networks;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.GuestProperties;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.GuestObject;
import io.hostplane.guestconfig.plan.Inputs;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.support.spec.KubernetesRelease;
import io.hostplane.support.spec.Specs;

/** Plans the CoreDNS add-on. */
record CoreDns(GuestProperties properties) {
    void plan(Inputs inputs, Plan plan) {
        Bundle bundle = Bundle.load(CoreDns.class, "coredns");
        if (!Addon.isWanted(inputs, GuestOptions.CORE_DNS, bundle)) {
            return;
        }
        HostedControlPlaneSpec spec = inputs.controlPlane().getSpec();
        KubernetesRelease release = KubernetesRelease.of(spec.releaseImage());
        Networks networks = Specs.networks(spec.networking());

        ObjectNode service = bundle.get("Service").withObject("/spec");
        service.put("clusterIP", networks.dnsAddresses().get(0))
                .put("ipFamilyPolicy", networks.services().size() == 1 ? "SingleStack" : "RequireDualStack");
        service.set("clusterIPs", Json.tree(networks.dnsAddresses()));
        ObjectNode deployment = bundle.get("Deployment");
        Addon.container(deployment)
                .put(
                        "image",
                        requireNonNullElse(
                                properties.corednsImage(),
                                release.beside(
                                        "coredns/coredns:" + release.minor().coreDns())));

        // After the creation, the guest's admin or an autoscaler chooses the number of replicas.
        ObjectNode replicas = Json.object();
        replicas.putObject("spec")
                .put(
                        "replicas",
                        spec.infrastructureAvailabilityPolicy() == AvailabilityPolicy.HIGHLY_AVAILABLE ? 2 : 1);
        bundle.objects()
                .forEach(object -> plan.apply(
                        object.equals(deployment)
                                ? GuestObject.of(object).initially(replicas)
                                : GuestObject.of(object)));
    }
}
