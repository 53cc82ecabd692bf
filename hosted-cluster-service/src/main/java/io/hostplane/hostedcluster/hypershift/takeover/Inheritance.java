package io.hostplane.hostedcluster.hypershift.takeover;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.hostplane.api.Metadata;
import io.hostplane.api.contract.BootNames;
import io.hostplane.api.v1beta1.NodePool;
import io.hostplane.common.apply.Applier;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.apply.Secrets;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.hostedcluster.nodepool.boot.BootConfig;
import io.hostplane.hostedcluster.nodepool.boot.PoolInput;
import io.hostplane.hostedcluster.resource.ExternalResource;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Lets a pool that is taken over from HyperShift keep its hash and its template's name until their inputs next change. Hostplane
 * may compute other values for the same pool, which would replace every machine.
 */
public record Inheritance(Context<NodePool> context, PoolInput input) {
    // These annotations of the pool hold "<our value at the take-over>=<HyperShift's value>".
    private static final String HASH = "hostplane.io/inherited-hash";
    private static final String TEMPLATE = "hostplane.io/inherited-template";

    /**
     * Returns the configuration, with HyperShift's hash if that is inherited.
     *
     * @param userData what the pool's MachineDeployment or MachineSet gives new machines
     */
    public BootConfig apply(BootConfig boot, Optional<String> userData) {
        String hash = translate(
                HASH,
                boot.hash(),
                "[0-9a-f]{8}",
                () -> userData.map(name -> name.substring(name.lastIndexOf('-') + 1))
                        .or(() -> Metadata.annotation(input.pool(), BootNames.CURRENT_HASH))
                        .filter(theirs -> theirs.matches("\\w+") && isLeftFor(theirs, boot.version())));
        return new BootConfig(boot.version(), hash, boot.configHash(), boot.entries(), boot.followed(), boot.proxy());
    }

    /**
     * Returns the machine template's name, which is HyperShift's if that is inherited.
     *
     * @param group the pool's MachineDeployment or MachineSet
     */
    public String templateName(String ours, Optional<ExternalResource> group) {
        return translate(
                TEMPLATE,
                ours,
                Pattern.quote(input.name()) + "-[0-9a-f]{8}",
                () -> group.filter(Inheritance::isUnadopted)
                        .map(it -> it.spec()
                                .at("/template/spec/infrastructureRef/name")
                                .asText()));
    }

    private String translate(String annotation, String ours, String syntax, Supplier<Optional<String>> found) {
        String prefix = ours + "=";
        return Metadata.annotation(input.pool(), annotation)
                .or(() -> found.get()
                        .filter(theirs -> !theirs.equals(ours))
                        .map(theirs -> record(annotation, prefix + theirs)))
                .filter(pair -> pair.matches(Pattern.quote(prefix) + syntax))
                .map(pair -> pair.substring(prefix.length()))
                .orElse(ours);
    }

    /** The annotation is cached at once, because the next reconciliation finds the objects adopted and cannot derive it again. */
    private String record(String annotation, String pair) {
        if (Draft.of(context).isPresent()) {
            return pair;
        }
        NodePool marked = MergePatch.annotate(context.getClient(), input.pool(), annotation, pair);
        PrimaryCache.update(context, marked);
        return pair;
    }

    private boolean isLeftFor(String hash, String version) {
        return new Applier(context)
                .find(Secret.class, input.namespace(), BootNames.tokenSecret(input.name(), hash))
                .filter(token -> isUnadopted(token)
                        && Secrets.text(token, "release-version")
                                .orElse(version)
                                .equals(version))
                .isPresent();
    }

    private static boolean isUnadopted(HasMetadata object) {
        return Metadata.annotation(object, Metadata.OWNER).isEmpty();
    }
}
