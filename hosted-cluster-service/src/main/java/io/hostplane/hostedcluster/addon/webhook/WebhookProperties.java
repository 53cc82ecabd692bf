package io.hostplane.hostedcluster.addon.webhook;

import io.hostplane.api.schema.Syntax;
import io.hostplane.common.Checks;
import io.hostplane.common.leader.OperatorNamespace;
import java.io.File;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The admission webhooks.
 *
 * @param defaulting Whether a webhook fills in the fields that a new HostedCluster or NodePool leaves out.
 * @param validating Whether a webhook rejects an invalid HostedCluster or NodePool when it is applied, before its controller sees it.
 * @param failurePolicy What the API server does with a change while no replica answers: fail rejects it, and ignore admits it unchecked.
 * @param defaultRelease The release image that the defaulting webhook gives a HostedCluster that names none.
 * @param service The Service, in this service's namespace, through which the API server reaches the webhooks. If it is unset, the API server connects to the bind address.
 * @param bindAddress The IP address that the listener binds. 0.0.0.0 stands for all.
 * @param port The port that the listener binds.
 * @param certificateDirectory A directory with the tls.crt and tls.key to serve, in place of a certificate that Hostplane issues. If it has no ca.crt, OpenShift is asked to inject its service CA.
 */
@ConfigurationProperties(prefix = "hostplane.webhooks", ignoreUnknownFields = false)
public record WebhookProperties(
        @DefaultValue("false") boolean defaulting,
        @DefaultValue("false") boolean validating,
        @DefaultValue("fail") FailurePolicy failurePolicy,
        @DefaultValue("") String defaultRelease,
        @DefaultValue("") String service,
        @DefaultValue("127.0.0.1") InetAddress bindAddress,
        @DefaultValue("9443") int port,
        @Nullable File certificateDirectory) {
    private static final int LAST_PORT = 65_535;

    /** The failure policies of an admission webhook. */
    public enum FailurePolicy {
        FAIL,
        IGNORE
    }

    public WebhookProperties {
        defaultRelease = defaultRelease.strip();
        Checks.require(port >= 1 && port <= LAST_PORT, "hostplane.webhooks.port must be from 1 to 65535.");
        Checks.require(
                service.isEmpty() || service.matches(Syntax.DNS_LABEL),
                "hostplane.webhooks.service must name a Service.");
        Checks.require(
                !service.isEmpty() || !bindAddress.isAnyLocalAddress(),
                "hostplane.webhooks.bind-address is every address, so set hostplane.webhooks.service to the Service that leads there.");
    }

    boolean isOn() {
        return defaulting || validating;
    }

    /** What the API server connects to, and the certificate must name. */
    String host(OperatorNamespace operatorNamespace) {
        return service.isEmpty()
                ? bindAddress.getHostAddress()
                : "%s.%s.svc".formatted(service, operatorNamespace.namespace());
    }
}
