package io.hostplane.controlplane.runtime;

import io.hostplane.api.value.EtcdVersion;
import java.util.List;
import java.util.Optional;

/** A managed etcd's members and their storage. Storage has generations: a restore begins another, and keeps the last. */
public interface EtcdStorage {

    /**
     * A member that has an address.
     *
     * @param broken whether it keeps crashing, though another runs well with the same settings
     * @param volume identifies its present storage
     */
    record Member(
            String name,
            String clientUrl,
            String metricsUrl,
            String peerUrl,
            boolean ready,
            boolean broken,
            String volume) {}

    /** The state of one generation. */
    enum Data {
        NONE,
        PRESENT,
        LOST
    }

    /** The newest generation that exists. */
    int generation();

    Data data(int generation);

    /** Where the present data belongs, for messages. */
    String location();

    /** Where a generation lies once another has taken its place, for messages. */
    String locationAside(int generation);

    /** The newest version that a member runs now. Only an image has a version that is the cluster's own. */
    default Optional<EtcdVersion> runningVersion() {
        return Optional.empty();
    }

    /** The version that the members of an etcd that has had data were last given, also while they are stopped. */
    default Optional<EtcdVersion> describedVersion() {
        return Optional.empty();
    }

    /** How many members there should be. */
    int size();

    List<Member> members();

    /**
     * Gives one of several members empty storage, unless the given volume has been replaced already. Returns whether that
     * volume is gone.
     */
    boolean wipe(String member, String volume);

    /**
     * Runs a member of an earlier generation as a one-member cluster, for as long as each reconciliation calls this. Returns
     * its URL once it is ready.
     */
    Optional<String> revive(String member, int generation);
}
