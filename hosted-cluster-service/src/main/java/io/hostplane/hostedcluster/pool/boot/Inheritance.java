package io.hostplane.hostedcluster.pool.boot;

import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.api.worker.Boot;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import java.util.Optional;

/**
* Keeps a pool that is taken over from HyperShift on the hash that it has, until its configuration next changes. Our hash
* of the same pool differs, since it covers our own forwarder to the API server, and would replace every machine.
*/
public final class Inheritance {
/** On the pool: our hash of it as it was found, an equals sign, and HyperShift's. */
private static final String ANNOTATION = "hostplane.io/inherited-hash";

private static final String HASH = "[0-9a-f]{8}";

private Inheritance() {}

/**
* The configuration, under the hash that it is to go by.
*
* @param userData what the pool's MachineDeployment or MachineSet gives new machines
*/
public static BootConfig apply(Context<NodePool> context, PoolInput input, BootConfig boot, Optional<String> userData) {
String ours = boot.hash() + "=";
Optional<String> pair = Metadata.annotation(input.pool(), ANNOTATION).or(() -> found(new Applier(context), input, boot, userData).map(theirs -> {

NodePool marked = MergePatch.annotate(context.getClient(), input.pool(), ANNOTATION, ours + theirs);
context.eventSourceRetriever().getControllerEventSource().handleRecentResourceUpdate(ResourceID.fromResource(marked), marked, input.pool());
return ours + theirs;
}));
return pair.filter(text -> text.matches(ours + HASH)).map(text -> new BootConfig(boot.version(), text.substring(ours.length()), boot.configHash(), boot.entries(), boot.followed(), boot.proxy())).orElse(boot);
}

private static Optional<String> found(Applier applier, PoolInput input, BootConfig boot, Optional<String> userData) {
return userData.map(name -> name.substring(name.lastIndexOf('-') + 1)).or(() -> Metadata.annotation(input.pool(), Boot.CURRENT_HASH)).filter(hash -> hash.matches(HASH)).filter(hash -> applier.find(Secret.class, input.namespace(), Boot.tokenSecret(input.name(), hash)).filter(token -> Metadata.annotation(token, Metadata.OWNER).isEmpty() && Secrets.text(token, "release-version").orElse(boot.version()).equals(boot.version())).isPresent());
}
}
