package io.hostplane.controlplane.spec;

import io.hostplane.api.contract.Names;
import io.hostplane.pki.Identity;

/**
 * Which of the safe defaults a cluster has. A new cluster starts with all of them, and a cluster from an earlier
 * release gets them later, a few clusters at a time. No field is ever reverted. The fields are part of a stored format.
 *
 * @param encrypts whether Secrets are encrypted even if the spec names no key
 * @param verifiesKubelets whether the API server checks the kubelets' serving certificates
 * @param revokedAt when the admin kubeconfig was last revoked, in milliseconds since 1970; 0 if never
 * @param mastersUntil until when the published kubeconfig was in {@code system:masters}, likewise
 */
public record Safeguards(boolean encrypts, boolean verifiesKubelets, long revokedAt, long mastersUntil) {
    /** The safeguards of a new cluster. */
    public static final Safeguards ALL = new Safeguards(true, true, 0, 0);

    public static final Safeguards NONE = new Safeguards(false, false, 0, 0);

    /**
     * The group that the guest binds to {@code cluster-admin}. Each revocation moves to a new group, so older kubeconfigs lose
     * their rights.
     */
    public String adminGroup() {
        return Names.ADMIN_GROUP + ":" + revokedAt;
    }

    /** The holder of the admin kubeconfig. Nothing binds its first group, which is a lasting name for audit rules and policies. */
    public Identity admin() {
        return Identity.client("system:admin", Names.ADMIN_GROUP, adminGroup());
    }

    public Safeguards withEncryption() {
        return new Safeguards(true, verifiesKubelets, revokedAt, mastersUntil);
    }

    public Safeguards withRevocation(long time) {
        return merge(new Safeguards(false, false, time, 0));
    }

    /** Combines two records by taking the later state of each field. */
    public Safeguards merge(Safeguards other) {
        return new Safeguards(
                encrypts || other.encrypts,
                verifiesKubelets || other.verifiesKubelets,
                Math.max(revokedAt, other.revokedAt),
                Math.max(mastersUntil, other.mastersUntil));
    }
}
