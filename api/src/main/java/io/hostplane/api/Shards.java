package io.hostplane.api;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Locale;
import java.util.Optional;

/** The labels that split the fleet into shards. A user names the shard that a resource should be in, and each controller records the one that it is in. */
public final class Shards {
    /** Label of a HostedCluster or a BareMetalHost: the shard that should have it. */
    public static final String LABEL = "hostplane.io/shard";

    /** The default shard manages every resource that names no other shard, and runs the jobs that concern the whole fleet. */
    public static final String DEFAULT = "default";

    /** A shard's name must be short enough to be part of the names of Deployments and Services. */
    public static final String NAME_SYNTAX = "[a-z0-9]([-a-z0-9]{0,18}[a-z0-9])?";

    // The controllers that record their shard on a HostedCluster or its HostedControlPlane.
    public static final String CLUSTER_CONTROLLER = "hosted-cluster";
    public static final String CONTROL_PLANE_CONTROLLER = "control-plane";
    public static final String GUEST_CONTROLLER = "guest-config";
    public static final String IGNITION_ENDPOINT_CONTROLLER = "ignition-endpoint";
    public static final String IGNITION_SERVER_CONTROLLER = "openshift-ignition-server";

    /** Every {@link #holderLabel} begins with this prefix. */
    public static final String HOLDER_PREFIX = "shard.hostplane.io/";

    private Shards() {}

    public static String wanted(HasMetadata resource) {
        return named(Metadata.label(resource, LABEL));
    }

    /** This label records which shard's controller manages a resource. Only the shard that it names may change it. */
    public static String holderLabel(String controller) {
        return HOLDER_PREFIX + controller;
    }

    public static String holder(HasMetadata resource, String controller) {
        return named(Metadata.label(resource, holderLabel(controller)));
    }

    public static String named(Optional<String> label) {
        return label.map(text -> text.strip().toLowerCase(Locale.ROOT))
                .filter(name -> !name.isEmpty())
                .orElse(DEFAULT);
    }

    /** Returns the service's name as it appears in the names of this shard's Lease and Deployment. */
    public static String instance(String service, String shard) {
        return shard.equals(DEFAULT) ? service : service + "-" + shard;
    }
}
