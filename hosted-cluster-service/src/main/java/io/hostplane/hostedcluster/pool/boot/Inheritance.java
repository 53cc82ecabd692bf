package io.hostplane.hostedcluster.pool.boot;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.worker.Boot;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import java.util.List;
import java.util.Optional;

/**
* Keeps a pool that is taken over from HyperShift on the hash that it has, until its configuration next changes. Our hash
* of the same pool differs, since it covers our own forwarder to the API server, and would replace every machine.
*/
public final class Inheritance {
/** On HyperShift's token Secret: our hash of the pool as it was found. */
private static final String STANDS_FOR = "hostplane.io/stands-for";

private Inheritance() {}

/**
* The configuration, under the hash that it is to go by.
*
* @param userData what the pool's MachineDeployment or MachineSet gives new machines
*/
public static BootConfig apply(PoolInput input, BootConfig boot, Optional<String> userData, Applier applier) {
String prefix = Boot.tokenSecret(input.name(), "");
List<Secret> own = applier.owned(Secret.class, input.namespace());
Optional<Secret> token = own.isEmpty() ? inherit(input, boot, userData, applier) : own.stream().filter(secret -> Metadata.annotation(secret, STANDS_FOR).equals(Optional.of(boot.hash()))).findFirst();
return token.map(secret -> new BootConfig(boot.version(), secret.getMetadata().getName().substring(prefix.length()), boot.configHash(), boot.entries(), boot.followed(), boot.proxy())).orElse(boot);
}

private static Optional<Secret> inherit(PoolInput input, BootConfig boot, Optional<String> userData, Applier applier) {
return userData.map(name -> name.substring(name.lastIndexOf('-') + 1)).or(() -> Metadata.annotation(input.pool(), Boot.CURRENT_HASH)).filter(hash -> hash.matches("[0-9a-f]{8}")).flatMap(hash -> applier.find(Secret.class, input.namespace(), Boot.tokenSecret(input.name(), hash))).filter(secret -> Metadata.annotation(secret, Metadata.OWNER).isEmpty() && Secrets.text(secret, "release-version").orElse(boot.version()).equals(boot.version())).map(secret -> Metadata.annotation(secret, STANDS_FOR).isPresent() ? secret : applier.patch(secret, MergePatch.annotation(STANDS_FOR, boot.hash()))).filter(secret -> Metadata.annotation(secret, STANDS_FOR).equals(Optional.of(boot.hash())));
}
}
