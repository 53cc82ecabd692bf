package io.hostplane.controlplane.operation.state;

/** A step of an operation. The names are part of a stored format. */
public enum Step {
    CHECK_RELEASE("Checking the release"),
    AWAIT_BACKUP("Waiting for a backup"),
    MOVE_ETCD("Moving etcd"),
    MOVE_API_SERVER("Moving the API server"),
    MOVE_CONTROLLERS("Moving the controller manager and the scheduler"),

    MAKE_KEYS("Making new keys"),
    PUBLISH_KEYS("Having every component accept the new keys"),
    SWITCH_CLIENTS("Signing client certificates with the new CAs"),
    AWAIT_NODES("Waiting for the nodes"),
    SWITCH_SERVERS("Signing serving certificates with the new CAs"),
    SWITCH_KEYS("Switching to the new keys"),
    REWRITE_SECRETS("Rewriting every Secret"),
    DROP_KEYS("Dropping the old keys"),
    SETTLE("Restarting the components"),
    REBIND_ADMIN("Choosing a new group for the administrator"),
    PUBLISH_ADMIN("Binding the new group in the guest"),

    UPLOAD("Uploading and verifying the backup"),

    ASSESS("Preparing"),
    VERIFY("Verifying the data"),
    RESTORE_KEYS("Restoring the keys"),
    STOP("Stopping the control plane"),
    SET_ASIDE("Backing up the data that is replaced"),
    SEED("Making new storage for etcd"),
    START_ETCD("Starting etcd"),
    LOAD("Loading the data"),
    RESUME("Starting the API server"),

    REMOVE_MEMBER("Removing the member"),
    WIPE_MEMBER("Giving the member an empty volume"),
    ADD_MEMBER("Adding the member again"),
    AWAIT_MEMBER("Waiting for the member to catch up");

    private final String doing;

    Step(String doing) {
        this.doing = doing;
    }

    public String doing() {
        return doing;
    }
}
