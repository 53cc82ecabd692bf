package io.hostplane.controlplane.spec;

import java.util.OptionalLong;

/**
 * The state to which a control plane is rolled out now. It differs from the spec while an operation is under way.
 *
 * @param release the image that the API server and the controllers follow
 * @param generation the generation of etcd's storage. A restore begins a new one, and keeps the previous one.
 * @param seed the revision at which that storage is to begin, while it is being made
 * @param encryptedWith the name of the key that every stored Secret is known to have, or empty
 * @param writingKey the name of the key that a rotation has put first, or empty
 */
public record RolloutTarget(
        String release,
        EtcdChoice etcd,
        Running running,
        int generation,
        OptionalLong seed,
        Trust trust,
        String encryptedWith,
        String writingKey) {

    /** Which components run. */
    public enum Running {
        ALL,
        ETCD_ALONE,
        NONE
    }

    /** How far a rotation of the CAs has come. */
    public enum Trust {
        ONE_CA,
        BOTH_TRUSTED,
        NEW_CLIENTS,
        NEW_SERVERS
    }

    /** The target of a new cluster. */
    public static RolloutTarget of(String release) {
        return new RolloutTarget(
                release, EtcdChoice.of(release), Running.ALL, 0, OptionalLong.empty(), Trust.ONE_CA, "", "");
    }

    public RolloutTarget withReleases(String servers, EtcdChoice otherEtcd) {
        return new RolloutTarget(servers, otherEtcd, running, generation, seed, trust, encryptedWith, writingKey);
    }

    public boolean runs(boolean isEtcd) {
        return running == Running.ALL || (running == Running.ETCD_ALONE && isEtcd);
    }
}
