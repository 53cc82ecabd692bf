package io.hostplane.common.client;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.fabric8.kubernetes.client.impl.KubernetesClientImpl;
import io.hostplane.common.ServiceIdentity;
import io.hostplane.common.Shard;
import io.hostplane.common.Threads;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BiConsumer;

/** Makes clients of the management cluster. They share one connection pool, and are closed together. */
public final class ManagementClients implements AutoCloseable {
    private static final int FIRST_RETRY_MILLIS = 100;

    /** fabric8 doubles this up to five times. */
    private static final int FIRST_WATCH_RETRY_MILLIS = 200;

    private static final Executor TASKS = Executors.newCachedThreadPool(Threads.daemons("kubernetes-client"));

    private final KubernetesClient base;

    public ManagementClients(KubernetesProperties properties, ServiceIdentity identity, Shard shard) {
        Config config = properties.kubeconfig() == null
                ? Config.autoConfigure(null)
                : Config.fromKubeconfig(properties.kubeconfig());
        config.setUserAgent(shard.lease(identity) + "/" + identity.version());
        config.setConnectionTimeout((int) properties.requestTimeout().toMillis());
        config.setRequestTimeout((int) properties.requestTimeout().toMillis());
        config.setRequestRetryBackoffLimit(properties.retries());
        config.setRequestRetryBackoffInterval(FIRST_RETRY_MILLIS);
        config.setWatchReconnectInterval(FIRST_WATCH_RETRY_MILLIS);
        // Each watch gets an HTTP/1.1 connection of its own, so a stalled watch can be dropped alone and reopened on a
        // new connection.
        config.setOnlyHttpWatches(true);
        config.setHttp2Disable(true);
        WatchStreams watches = new WatchStreams(properties.watchSilenceLimit(), properties.requestTimeout());
        base = new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(new ChaChaHttpClientFactory())
                .withKubernetesSerialization(new ManagementJson())
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("watch-streams", watches))
                .build();
    }

    /** A client that retries, and runs the guard before every attempt to write. The guard refuses by throwing. */
    KubernetesClient fenced(Runnable guard) {
        return intercepting(base, "write-fence", (builder, request) -> {
            if (!request.method().equals("GET")) {
                guard.run();
            }
        });
    }

    /** A client that retries, and refuses to write. */
    public KubernetesClient readOnly() {
        return fenced(() -> {
            throw new IllegalStateException("This client only reads");
        });
    }

    /**
     * A client that tries once, and may write without holding the Lease. Leader election uses it, because a leader
     * must notice an outage soon.
     */
    public KubernetesClient impatient(Duration timeout) {
        RequestConfig once = new RequestConfigBuilder(base.getConfiguration().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .withRequestTimeout((int) timeout.toMillis())
                .build();
        return base.newClient(once).adapt(KubernetesClient.class);
    }

    /** The same client, but its lists, watches and writes return metadata alone. */
    public static KubernetesClient metadataOnly(KubernetesClient client) {
        return intercepting(client, "metadata-only", (builder, request) -> {
            boolean isList = request.method().equals("GET") && !WatchStreams.isWatch(request);
            String kind = ManagementJson.METADATA_ONLY + (isList ? "List" : "");
            builder.setHeader("Accept", "application/json;as=" + kind + ";g=meta.k8s.io;v=v1,application/json");
        });
    }

    /** The same client, but the server stores none of its writes. */
    public static KubernetesClient dryRun(KubernetesClient client) {
        return intercepting(client, "dry-run", (builder, request) -> {
            // The server would follow the options in a DELETE's body, and ignore dryRun in its query.
            if (request.method().equals("DELETE")) {
                throw new IllegalStateException("A dry run deletes nothing");
            }
            if (!request.method().equals("GET")) {
                builder.uri(
                        URI.create(request.uri() + (request.uri().getRawQuery() == null ? "?" : "&") + "dryRun=All"));
            }
        });
    }

    private static KubernetesClient intercepting(
            KubernetesClient client, String name, BiConsumer<BasicBuilder, HttpRequest> beforeEachAttempt) {
        Interceptor interceptor = new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                beforeEachAttempt.accept(builder, request);
            }
        };
        return new KubernetesClientImpl(
                client.getHttpClient()
                        .newBuilder()
                        .addOrReplaceInterceptor(name, interceptor)
                        .build(),
                client.getConfiguration(),
                () -> TASKS,
                client.getKubernetesSerialization());
    }

    @Override
    public void close() {
        base.close();
    }
}
