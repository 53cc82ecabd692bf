package io.hostplane.common.shard;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.hostplane.api.Metadata;
import io.hostplane.api.Shards;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.apply.MergePatch;
import io.hostplane.common.leader.Leases;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.plan.Draft;
import io.hostplane.common.sdk.ControllerInternals;
import io.hostplane.common.sdk.PrimaryCache;
import io.hostplane.common.status.Events;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.processing.Controller;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceEventAware;
import java.net.HttpURLConnection;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Hands a controller's resources over to the shards that should have them. Only the current holder names the next one,
 * from within a reconcile and after its background work has ended. No resource therefore has two writers, and a crash
 * leaves none without a holder.
 */
public final class HandOver<P extends HasMetadata> extends AbstractEventSource<Shard, P>
        implements ResourceEventAware<P> {
    private static final Logger LOG = LoggerFactory.getLogger(HandOver.class);
    private static final Duration WHILE_LETTING_GO = Duration.ofMillis(200);
    private static final Duration WHILE_UNSERVED = Duration.ofSeconds(10);

    private final Shard shard;
    private final Controller<P> controller;
    private final ServiceIdentity identity;
    private final OperatorNamespace operatorNamespace;
    private final Clock clock;

    private final Set<ResourceID> dueAgain = ConcurrentHashMap.newKeySet();

    /** For each resource, the shard that it was warned is not running. */
    private final Map<ResourceID, String> warned = new ConcurrentHashMap<>();

    public HandOver(
            Shard shard,
            Controller<P> controller,
            ServiceIdentity identity,
            OperatorNamespace operatorNamespace,
            Clock clock) {
        super(Shard.class, "hand-over");
        this.shard = shard;
        this.controller = controller;
        this.identity = identity;
        this.operatorNamespace = operatorNamespace;
        this.clock = clock;
    }

    /** Whether this shard holds the resource. If not, the reconcile must end without a write. */
    public static <P extends HasMetadata> boolean isOurs(Context<P> context) {
        return isOurs(context, () -> Optional.of(context.getPrimaryResource()));
    }

    /**
     * Like {@link #isOurs(Context)}, for a resource whose shard is named by another resource's label. Without that
     * other resource it stays in its shard.
     */
    public static <P extends HasMetadata> boolean isOurs(
            Context<P> context, Supplier<Optional<? extends HasMetadata>> labelled) {
        return Draft.of(context).isPresent()
                || ((HandOver<P>) context.eventSourceRetriever().getEventSourceFor(Shard.class))
                        .keeps(context, labelled);
    }

    /** Whether another shard holds the resource. False if the resource does not exist. */
    public boolean isAnothers(ResourceID id) {
        return ControllerInternals.resources(controller)
                .get(id)
                .filter(resource -> !holds(resource))
                .isPresent();
    }

    @Override
    public void onResourceDeleted(P resource) {
        warned.remove(ResourceID.fromResource(resource));
    }

    @Override
    public Set<Shard> getSecondaryResources(P primary) {
        return Set.of();
    }

    private boolean keeps(Context<P> context, Supplier<Optional<? extends HasMetadata>> labelled) {
        P resource = context.getPrimaryResource();
        ResourceID id = ResourceID.fromResource(resource);
        if (!holds(resource)) {
            // Somebody may have reassigned the resource by hand, so this shard's work for it must still end.
            if (!letGo(context)) {
                againAfter(WHILE_LETTING_GO, id);
            }
            return false;
        }
        String wanted = labelled.get().map(Shards::wanted).orElse(shard.name());
        if (wanted.equals(shard.name())) {
            warned.remove(id);
            return true;
        }
        // A misspelt label must not send a cluster to a shard that does not run, because nothing could hand it back.
        if (!isServed(wanted, context)) {
            warn(context, wanted);
            againAfter(WHILE_UNSERVED, id);
            return true;
        }
        if (!letGo(context) || !give(context, wanted)) {
            againAfter(WHILE_LETTING_GO, id);
        }
        return false;
    }

    private boolean holds(P resource) {
        return shard.holds(resource, controller.getConfiguration().getName());
    }

    private boolean letGo(Context<P> context) {
        boolean quiet = !(controller.getReconciler() instanceof LetsGo hook) || hook.letGo(context);
        for (EventSource<?, P> source : ControllerInternals.eventSources(controller)) {
            quiet &= !(source instanceof LetsGo keeping) || keeping.letGo(context);
        }
        return quiet;
    }

    /** Hands the resource over. Returns false if it has changed since it was read. */
    private boolean give(Context<P> context, String next) {
        P resource = context.getPrimaryResource();
        String name = controller.getConfiguration().getName();
        ObjectNode changes = JsonNodeFactory.instance.objectNode();
        changes.withObject("/metadata/labels").put(Shards.holderLabel(name), next.equals(Shards.DEFAULT) ? null : next);
        try {
            P given = MergePatch.sendIfUnchanged(context.getClient(), resource, changes);
            PrimaryCache.update(context, given);
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
                throw e;
            }
            return false;
        }
        warned.remove(ResourceID.fromResource(resource));
        LOG.info("Controller {} gave {} to the shard {}", name, Metadata.describe(resource), next);
        return true;
    }

    private boolean isServed(String other, Context<P> context) {
        return other.matches(Shards.NAME_SYNTAX)
                && Leases.isHeld(
                        context.getClient()
                                .leases()
                                .inNamespace(operatorNamespace.namespace())
                                .withName(Shards.instance(identity.name(), other))
                                .get(),
                        clock.instant());
    }

    private void warn(Context<P> context, String wanted) {
        P resource = context.getPrimaryResource();
        if (!wanted.equals(warned.put(ResourceID.fromResource(resource), wanted))) {
            new Events(clock, identity)
                    .record(
                            context.getClient(),
                            resource,
                            true,
                            "ShardNotRunning",
                            "%s stays in the shard %s: the label %s asks for %s, and nothing holds Lease %s/%s. Add that shard to the chart's value shards, or correct the label."
                                    .formatted(
                                            Metadata.describe(resource),
                                            shard.name(),
                                            Shards.LABEL,
                                            wanted,
                                            operatorNamespace.namespace(),
                                            Shards.instance(identity.name(), wanted)));
        }
    }

    private void againAfter(Duration delay, ResourceID id) {
        if (dueAgain.add(id)) {
            CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(() -> {
                        dueAgain.remove(id);
                        if (isRunning()) {
                            getEventHandler().handleEvent(new Event(id));
                        }
                    });
        }
    }
}
