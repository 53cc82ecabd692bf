package io.hostplane.common.management;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.hostplane.common.cache.Changes;
import io.hostplane.common.cache.Informers;
import io.hostplane.common.leader.OperatorNamespace;
import io.hostplane.common.status.Problem;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.function.SingletonSupplier;

/** Follows the {@link ManagementSettings}, in every replica. It makes no request before its first use. */
public final class ManagementSettingsCache implements Supplier<ManagementSettings>, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ManagementSettingsCache.class);

    private final Resource<Secret> secret;
    private final Changes<Secret> changes = new Changes<>();
    private final Informers informers = new Informers();
    private final SharedIndexInformer<Secret> informer;

    /** The Secret as it was first fetched, which is used until the informer has synced. */
    private final Supplier<Optional<Secret>> first = SingletonSupplier.of(this::begin);

    public ManagementSettingsCache(KubernetesClient client, OperatorNamespace operatorNamespace) {
        this.secret =
                client.secrets().inNamespace(operatorNamespace.namespace()).withName(ManagementSettings.SECRET);
        this.informer = informers.add(secret, changes::announce);
    }

    @Override
    public ManagementSettings get() {
        Optional<Secret> atFirst = first.get();
        return (informer.hasSynced() ? informer.getStore().list().stream().findFirst() : atFirst)
                .map(ManagementSettings::read)
                .orElse(ManagementSettings.NONE);
    }

    /** Triggers a reconcile of every resource when the settings change. */
    public <P extends HasMetadata> EventSource<?, P> eventSource(EventSourceContext<P> context) {
        return changes.asEventSource(context, change -> true);
    }

    @Override
    public void close() {
        informers.stop();
    }

    private Optional<Secret> begin() {
        try {
            Optional<Secret> stored = Optional.ofNullable(secret.get());
            informers.start();
            return stored;
        } catch (KubernetesClientException e) {
            if (e.getCode() != HttpURLConnection.HTTP_FORBIDDEN) {
                throw e;
            }
            LOG.warn("The management cluster's proxy and mirrors are not followed: {}", Problem.explain(e));
            return Optional.empty();
        }
    }
}
