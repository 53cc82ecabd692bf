package io.hostplane.bmac.resource;

import java.util.Map;

/** The labels, annotations and finalizers that metal3 and assisted-service know. */
public final class MetadataKeys {
    private static final String BMAC = "bmac.agent-install.openshift.io";

    // What a user puts on a host.
    public static final String INFRA_ENV = "infraenvs.agent-install.openshift.io";
    public static final String ROLE = BMAC + "/role";
    public static final String HOSTNAME = BMAC + "/hostname";
    public static final String POOL = BMAC + "/machine-config-pool";
    public static final String INSTALLER_ARGUMENTS = BMAC + "/installer-args";
    public static final String IGNITION = BMAC + "/ignition-config-overrides";
    public static final String CLUSTER = BMAC + "/cluster-reference";
    public static final String NODE_LABEL = BMAC + ".node-label.";
    public static final String AGENT_LABEL = BMAC + ".agent-label.";
    public static final String FENCING_SECRET = BMAC + "/fencing-credentials-secret-name";
    public static final String CREATE_FENCING_SECRET = BMAC + "/create-fencing-credentials-secret";
    public static final String STAY_MANAGED = BMAC + "/allow-provisioned-host-management";
    public static final String REMOVE_ON_DELETE = BMAC + "/remove-agent-and-node-on-delete";
    public static final String DRAIN_TIMEOUT = BMAC + "/drain-timeout";

    // What this service puts on a host.
    public static final String FINALIZER = BMAC + "/deprovision";
    public static final String ENROLLED = BMAC + "/spoke-bmh-machine-created";
    public static final String DRAIN_START = BMAC + "/drain-started-at";
    public static final String DRAIN_STATUS = BMAC + "/drain-status";
    public static final String DETACHED = "baremetalhost.metal3.io/detached";
    public static final String PAUSED = "baremetalhost.metal3.io/paused";
    public static final String STATUS = "baremetalhost.metal3.io/status";
    public static final String INSPECT = "inspect.metal3.io";
    public static final String HARDWARE = INSPECT + "/hardwaredetails";
    public static final String BACKUP = "cluster.open-cluster-management.io/backup";

    /** Label of an Agent: its host's name. */
    public static final String HOST = "agent-install.openshift.io/bmh";

    /** While an Agent has this, assisted-service removes its node when it is deleted. */
    public static final String AGENT_FINALIZER = "agent.agent-install.openshift.io/ai-deprovision";

    /** Annotation of an Agent: its node is to stay. */
    public static final String SKIP_SPOKE_CLEANUP = "agent.agent-install.openshift.io/skip-spoke-cleanup";

    /** The labels of a Secret that is read or made: it is backed up, and assisted-service caches it. */
    public static final Map<String, String> SECRET_LABELS =
            Map.of(BACKUP, "true", "agent-install.openshift.io/watch", "true");

    /** The field manager of assisted-service, which is its program's name. */
    public static final String ORIGINAL_MANAGER = "assisted-service";

    private MetadataKeys() {}
}
