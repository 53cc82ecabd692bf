package io.hostplane.hostedcluster.hypershift.takeover;

import io.hostplane.common.Checks;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Where HyperShift's operator would run.
 *
 * @param namespace The namespace of the Lease of HyperShift's operator. While that Lease is held, this service writes nothing.
 */
@ConfigurationProperties(prefix = "hostplane.take-over", ignoreUnknownFields = false)
public record TakeOverProperties(@DefaultValue("hypershift") String namespace) {
    public TakeOverProperties {
        Checks.require(
                namespace.matches("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"),
                "hostplane.take-over.namespace must name a namespace.");
    }
}
