package io.hostplane.hostedcluster.fleet;

import io.hostplane.api.schema.Syntax;
import io.hostplane.common.Checks;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How this service is installed.
 *
 * @param podName The name of this service's pod, whose image the info metric reports. The chart sets it.
 * @param deploymentName The name of this service's Deployment. Controllers that have no resource of their own record their Events on it.
 * @param imageDeadline How long the service waits, after it starts, for its pod's status to show the image's digest.
 * @param supportedVersions Whether to publish the supported OpenShift versions in the ConfigMap supported-versions, which HyperShift's clients read.
 * @param featureGates HyperShift's feature gates, each as Name=true or Name=false. The only gate is OpenStack, and it cannot be switched on.
 */
@ConfigurationProperties(prefix = "hostplane.installation", ignoreUnknownFields = false)
public record InstallationProperties(
        @DefaultValue("") String podName,
        @DefaultValue("hostplane-hosted-cluster-service") String deploymentName,
        @DefaultValue("30s") Duration imageDeadline,
        @DefaultValue("true") boolean supportedVersions,
        @DefaultValue List<String> featureGates) {
    private static final String PREFIX = "hostplane.installation.";

    public InstallationProperties {
        Checks.require(
                podName.isEmpty() || podName.matches(Syntax.DNS_SUBDOMAIN), PREFIX + "pod-name must name a pod.");
        Checks.require(
                deploymentName.matches(Syntax.DNS_SUBDOMAIN), PREFIX + "deployment-name must name a Deployment.");
        Checks.requireAtLeast(Duration.ofSeconds(1), imageDeadline, PREFIX + "image-deadline");
        for (String gate : featureGates) {
            String plain = gate.replace(" ", "");
            Checks.require(
                    plain.matches("(?i)(OpenStack|AllAlpha|AllBeta)=(true|false)"),
                    "%sfeature-gates has '%s'. The only gate is OpenStack: write OpenStack=false."
                            .formatted(PREFIX, gate));
            Checks.require(
                    !plain.matches("(?i)(OpenStack|AllAlpha)=true"),
                    "%sfeature-gates has '%s', and Hostplane has no OpenStack platform. Remove it."
                            .formatted(PREFIX, gate));
        }
    }
}
