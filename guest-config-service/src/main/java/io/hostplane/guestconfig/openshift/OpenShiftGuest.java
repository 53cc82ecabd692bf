package io.hostplane.guestconfig.openshift;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.hostplane.api.GuestOptions;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.Condition;
import io.hostplane.api.v1beta1.HostedControlPlane;
import io.hostplane.api.v1beta1.HostedControlPlaneSpec;
import io.hostplane.api.value.Flavour;
import io.hostplane.common.remote.Json;
import io.hostplane.guestconfig.openshift.inputs.GuestInputs;
import io.hostplane.guestconfig.openshift.platform.GuestPlatform;
import io.hostplane.guestconfig.plan.Bundle;
import io.hostplane.guestconfig.plan.ControlPlaneObjects;
import io.hostplane.guestconfig.plan.GuestFlavour;
import io.hostplane.guestconfig.plan.Plan;
import io.hostplane.guestconfig.plan.ResourceGroup;
import io.hostplane.support.registry.Releases;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The resource groups and the rules of an OpenShift guest. */
@Component
final class OpenShiftGuest implements GuestFlavour {
    private static final String CONFIG_OPERATOR = "hosted-cluster-config-operator";
    private static final String CONTROL_PLANE_OPERATOR = "control-plane-operator";

    private final Releases releases;
    private final List<ResourceGroup> groups;

    OpenShiftGuest(Releases releases) {
        this.releases = releases;
        groups = List.of(
                bundle("namespaces"),
                bundle("request-counts"),
                group("rbac", Basics::rbac),
                group("default-endpoints", Basics::defaultEndpoints),
                group("install", Basics::install),
                group("cluster-version", Versions::clusterVersion),
                group("cluster-operators", Versions::clusterOperators),
                group("infrastructure", GlobalConfig::infrastructure),
                group("dns", GlobalConfig::dns),
                group("ingress-config", GlobalConfig::ingress),
                group("network", ClusterNetwork::config),
                group("network-operator", ClusterNetwork::operator),
                group("proxy", Proxy::plan),
                group("image-config", GlobalConfig::image),
                group("image-mirrors", GlobalConfig::mirrors),
                group("install-config", GlobalConfig::installConfig),
                group("observed-config", GlobalConfig::observed),
                group("pull-secret", Trust::pullSecret),
                group("signer", Trust::signer),
                group("user-ca-bundle", Trust::userBundle),
                group("image-registry", ImageRegistry::plan),
                group("ingress-controller", DefaultIngress::controller),
                group("ingress-certificate", DefaultIngress::certificate),
                group(PassThrough.GROUP, PassThrough::plan),
                group("konnectivity-agent", Konnectivity::plan),
                group("openshift-apis", AggregatedApis::openShift),
                group("oauth-apis", AggregatedApis::oauth),
                group("package-apis", AggregatedApis::packages),
                group("oauth-ca", OAuth::authority),
                group("oauth-clients", OAuth::clients),
                group("kubeadmin", new Kubeadmin()::plan),
                bundle("service-monitor"),
                group("alerts", Alerts::plan),
                credentials("ingress-credentials", GuestPlatform.Client.INGRESS),
                credentials("registry-credentials", GuestPlatform.Client.REGISTRY),
                credentials("storage-credentials", GuestPlatform.Client.STORAGE),
                credentials("network-credentials", GuestPlatform.Client.NETWORK),
                group("platform", (inputs, plan) -> GuestPlatform.of(inputs).plan(plan)),
                group("storage", Cloud::storage),
                bundle("controller-manager"),
                group("operator-hub", Catalogs::operatorHub),
                group("catalogs", Catalogs::sources),
                group("obsolete", Versions::obsolete));
    }

    @Override
    public Flavour flavour() {
        return Flavour.OPENSHIFT;
    }

    @Override
    public List<ResourceGroup> groups() {
        return groups;
    }

    /**
     * Reads the release from the operators. The release in the status waits for the guest's version operator, which
     * waits for these groups.
     */
    @Override
    public Optional<String> runningRelease(ControlPlaneObjects objects) {
        HostedControlPlaneSpec spec = objects.controlPlane().getSpec();
        return operatedRelease(objects, CONFIG_OPERATOR)
                .or(() -> operatedRelease(objects, CONTROL_PLANE_OPERATOR)
                        // An operator that runs spec.controlPlaneReleaseImage serves whichever release the guest is to
                        // have.
                        .map(release ->
                                release.equals(spec.controlPlaneReleaseImage()) ? spec.releaseImage() : release));
    }

    @Override
    public Optional<String> otherOwner(ControlPlaneObjects objects) {
        return objects.find(Deployment.class, CONFIG_OPERATOR)
                .filter(OpenShiftGuest::hasPods)
                .map(operator ->
                        "The payload's %s configures the guest. To have Hostplane do it, name it in the HostedCluster's annotation %s/debug-deployments and scale it to zero."
                                .formatted(Metadata.describe(operator), Metadata.GROUP));
    }

    @Override
    public boolean isEnabled(ControlPlaneObjects objects) {
        return objects.options().configuredByHostplane();
    }

    /** The clean-up waits until the guest's version operator is scaled down, since that would recreate what is deleted. */
    @Override
    public boolean isCleanupDue(HostedControlPlane controlPlane) {
        return controlPlane.isMarkedForDeletion()
                && new GuestOptions(controlPlane).demandsCleanUp()
                && Condition.find(controlPlane.status().conditions(), "CVOScaledDown")
                        .filter(Condition::holds)
                        .isPresent();
    }

    /** OpenShift's control-plane operator gives a clean-up up if its condition is ten minutes old. */
    @Override
    public boolean needsCleanupHeartbeat() {
        return true;
    }

    @Override
    public boolean countsNodes() {
        return false;
    }

    @Override
    public boolean readsReleaseImage() {
        return true;
    }

    private static boolean hasPods(Deployment deployment) {
        JsonNode tree = Json.tree(deployment);
        return tree.at("/spec/replicas").asInt(1) > 0
                || tree.at("/status/replicas").asInt() > 0;
    }

    private static Optional<String> operatedRelease(ControlPlaneObjects objects, String operator) {
        return objects.find(Deployment.class, operator).stream()
                .flatMap(deployment -> deployment.getSpec().getTemplate().getSpec().getContainers().stream())
                .flatMap(container -> container.getEnv().stream())
                .filter(variable -> variable.getName().equals("OPERATE_ON_RELEASE_IMAGE"))
                .flatMap(variable -> Stream.ofNullable(variable.getValue()))
                .findFirst();
    }

    private ResourceGroup group(String name, BiConsumer<GuestInputs, Plan> planner) {
        return new ResourceGroup(name, (inputs, plan) -> planner.accept(new GuestInputs(inputs, releases), plan));
    }

    private ResourceGroup credentials(String name, GuestPlatform.Client client) {
        return group(name, (inputs, plan) -> Cloud.credentials(inputs, plan, client));
    }

    private static ResourceGroup bundle(String name) {
        return new ResourceGroup(name, (inputs, plan) -> plan.apply(Bundle.load(OpenShiftGuest.class, name)));
    }
}
