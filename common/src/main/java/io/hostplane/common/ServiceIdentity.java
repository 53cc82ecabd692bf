package io.hostplane.common;

import static java.util.Objects.requireNonNullElse;

import io.hostplane.common.settings.WrongSetting;
import java.util.UUID;

/**
 * Who this process is.
 *
 * @param service {@code spring.application.name}
 * @param replica unique to this process, in a pod and outside one
 */
public record ServiceIdentity(String service, String version, String replica) {
    public static ServiceIdentity of(String service) {
        if (!service.matches("[a-z0-9]([-a-z0-9]{0,50}[a-z0-9])?")) {
            throw new WrongSetting(
                    "Set spring.application.name to the service's name, in lower-case letters, digits and dashes: it names the Lease and the field manager.");
        }
        String host = requireNonNullElse(
                System.getenv("HOSTNAME"), "pid-" + ProcessHandle.current().pid());
        String version = requireNonNullElse(ServiceIdentity.class.getPackage().getImplementationVersion(), "dev");
        return new ServiceIdentity(service, version, host + "_" + UUID.randomUUID());
    }

    /** The field manager, the Lease's name, and the start of the user agent. */
    public String name() {
        return "hostplane-" + service;
    }
}
