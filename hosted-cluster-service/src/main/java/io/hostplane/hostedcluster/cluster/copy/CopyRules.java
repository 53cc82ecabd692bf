package io.hostplane.hostedcluster.cluster.copy;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.contract.Names;
import java.util.function.UnaryOperator;

/** How the copies of a user's objects differ between the flavours. */
public record CopyRules(String signingKeyName, UnaryOperator<Secret> signingKey, boolean annotatesSource) {
    public static final CopyRules KUBERNETES =
            new CopyRules(Names.PROVIDED_SIGNING_KEY, CopyContents::signingKey, true);
    public static final CopyRules OPENSHIFT = new CopyRules("sa-signing-key", CopyContents::openShiftSigningKey, false);
}
