package io.hostplane.api;

/** The reasons that conditions and Events carry. Scripts may rely on them. */
public final class Reasons {
    public static final String AS_EXPECTED = "AsExpected";
    public static final String STATUS_UNKNOWN = "StatusUnknown";
    public static final String WAITING_FOR_AVAILABLE = "WaitingForAvailable";
    public static final String ROLLING_OUT = "RollingOut";
    public static final String NOT_FOUND = "NotFound";
    public static final String BLOCKED = "Blocked";
    public static final String DELETING = "Deleting";
    public static final String IN_PROGRESS = "InProgress";
    public static final String POSTPONED = "Postponed";
    public static final String REFUSED = "Refused";
    public static final String HIBERNATED = "Hibernated";
    public static final String BUCKET_UNAVAILABLE = "BucketUnavailable";
    public static final String ETCD_UNREACHABLE = "EtcdUnreachable";
    public static final String ETCD_FULL = "EtcdFull";
    public static final String NO_BACKUP_STORE = "NoBackupStore";
    public static final String NO_BACKUP_YET = "NoBackupYet";
    public static final String BACKUP_OVERDUE = "BackupOverdue";
    public static final String BACKUPS_OFF = "BackupsOff";
    public static final String BACKUPS_NOT_SUPPORTED = "BackupsNotSupported";

    public static final String INVALID_CONFIGURATION = "InvalidConfiguration";
    public static final String INVALID_IMAGE = "InvalidImage";
    public static final String OIDC_CONFIGURATION_INVALID = "OIDCConfigurationInvalid";
    public static final String SECRET_NOT_FOUND = "SecretNotFound";
    public static final String UNSUPPORTED = "UnsupportedHostedCluster";
    public static final String UNTESTED_VERSION = "UntestedVersion";
    public static final String VERSION_NOT_INSTALLED = "VersionNotInstalled";
    public static final String PLATFORM_CREDENTIALS_NOT_FOUND = "PlatformCredentialsNotFound";
    public static final String CRD_NOT_INSTALLED = "CRDNotInstalled";
    public static final String HELD_BACK_BY_NODES = "HeldBackByNodes";
    public static final String SWITCHED_OFF = "SwitchedOff";
    public static final String ETCD_DATA_NOT_ERASED = "EtcdDataNotErased";
    public static final String KEY_MATERIAL_LOST = "KeyMaterialLost";
    public static final String ETCD_DATA_LOST = "EtcdDataLost";
    public static final String COMPONENT_FAILING = "ComponentFailing";
    public static final String NO_SERVICE_ENDPOINT = "NoServiceEndpoint";
    public static final String FIELDS_IGNORED = "FieldsIgnored";
    public static final String UNKNOWN_ANNOTATION = "UnknownAnnotation";
    public static final String PROTECTED = "Protected";
    public static final String IMMUTABLE_FIELD = "ImmutableField";
    public static final String OWNED_BY_ANOTHER = "OwnedByAnother";
    public static final String UPDATE_LOOP = "UpdateLoop";
    public static final String RECONCILIATION_ERROR = "ReconciliationError";
    public static final String GUEST_UNREACHABLE = "GuestUnreachable";
    public static final String REMAINING_CLOUD_RESOURCES = "RemainingCloudResources";
    public static final String ERROR_OCCURRED = "ErrorOccurred";
    public static final String CLEANUP_SKIPPED = "CloudResourcesCleanupSkipped";
    public static final String CLEANUP_TIMED_OUT = "CloudResourcesDeletionTimedOut";

    public static final String VALIDATION_FAILED = "ValidationFailed";
    public static final String NODE_PORT_OPEN = "NodePortOpen";
    public static final String MEMBERS_SHARE_NODE = "MembersShareNode";
    public static final String UNSUPPORTED_SKEW = "UnsupportedSkew";
    public static final String IGNITION_ENDPOINT_MISSING = "IgnitionEndpointMissing";
    public static final String IGNITION_CA_MISSING = "IgnitionCACertMissing";
    public static final String IGNITION_NOT_REACHED = "ignitionNotReached";
    public static final String INVALID_PAYLOAD = "InvalidConfig";

    public static final String NO_NETWORK_PLUGIN = "NetworkPluginNotReady";

    private Reasons() {}
}
