package io.hostplane.api;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What a HostedCluster's annotations ask of the inside of its guest. They are mirrored to the HostedControlPlane. */
public record GuestOptions(HasMetadata resource) {
    public static final String GUEST_CONFIG = "hostplane.io/guest-config";
    public static final String MANIFESTS = "hostplane.io/guest-manifests";
    public static final String CORE_DNS = "hostplane.io/coredns";
    public static final String KUBE_PROXY = "hostplane.io/kube-proxy";
    public static final String KONNECTIVITY_AGENT = "hostplane.io/konnectivity-agent";
    public static final String CLEAN_UP = Metadata.GROUP + "/cleanup-cloud-resources";
    public static final String KONNECTIVITY_AGENT_IMAGE = Metadata.GROUP + "/konnectivity-agent-image";

    public static final Set<String> MIRRORED = Set.of(
            GUEST_CONFIG, MANIFESTS, CORE_DNS, KUBE_PROXY, KONNECTIVITY_AGENT, CLEAN_UP, KONNECTIVITY_AGENT_IMAGE);

    /** On a Kubernetes guest's HostedControlPlane alone: the time since which its deletion waits for the clean-up. */
    public static final String CLEAN_UP_REQUESTED = "hostplane.io/cleanup-requested";

    /** On a HostedControlPlane alone: the time since which its deletion waits to learn whether the cluster has a copy. */
    public static final String COPY_CHECK_REQUESTED = "hostplane.io/copy-check-requested";

    /** Whether Hostplane is asked to configure this guest in place of its OpenShift payload. */
    public boolean configuredByHostplane() {
        return value(GUEST_CONFIG).filter("hostplane"::equalsIgnoreCase).isPresent();
    }

    /** The ConfigMaps whose manifests are kept applied, in order. */
    public List<String> manifests() {
        return value(MANIFESTS).stream()
                .flatMap(Pattern.compile("[,\\s]+")::splitAsStream)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** Whether a HostedCluster's deletion removes the guest's load balancers and volumes. */
    public boolean cleansUp() {
        return cleansUp(value(CLEAN_UP));
    }

    /** Reads a value of {@link #CLEAN_UP}. Any text but "true" keeps the cloud resources, so that a misspelt value deletes nothing. */
    public static boolean cleansUp(Optional<String> value) {
        return value.map(String::strip)
                .filter(text -> !text.isEmpty())
                .orElse("true")
                .equalsIgnoreCase("true");
    }

    /** Whether the annotation explicitly asks for the clean-up. An OpenShift payload has no default, and cleans up only then. */
    public boolean demandsCleanUp() {
        return value(CLEAN_UP).isPresent() && cleansUp();
    }

    /** Returns the annotation's value without surrounding spaces, or empty if it is blank. */
    public Optional<String> value(String annotation) {
        return Metadata.annotation(resource, annotation).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** For a switch that is on by default. Throws {@link IllegalArgumentException} if it is neither true nor false. */
    public boolean isOn(String annotation) {
        return Metadata.isOn(annotation, value(annotation));
    }
}
