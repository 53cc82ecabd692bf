package io.hostplane.testing;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Replaces an object as {@code kubectl replace --force} does. */
public final class Recreation {
    /** How many objects a test replaces where each takes seconds. */
    public static final int COUNT = Integer.getInteger("hostplane.recreations", 3);

    private static final int AT_A_TIME = 10;

    private Recreation() {}

    /** Creates these objects, replaces each once all are served, and deletes them once all are served again. */
    public static <T extends HasMetadata> void assertAllAreServed(
            KubernetesClient client, List<T> objects, Consumer<T> assertServed) {
        Runnable awaitAll = () -> objects.forEach(object -> Waiting.eventually(
                () -> assertServed.accept(client.resource(object).require())));
        objects.forEach(object -> client.resource(object).create());
        awaitAll.run();
        ExecutorService users = Executors.newFixedThreadPool(AT_A_TIME);
        try {
            objects.stream()
                    .map(object -> CompletableFuture.runAsync(
                            () -> atOnce(client.resource(object), client.resource(object)::create), users))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            users.shutdownNow();
        }
        awaitAll.run();
        objects.forEach(object -> client.resource(object).delete());
    }

    /** Deletes it, and creates it as soon as a watch shows it gone. Polling would leave its controller time to settle. */
    public static void atOnce(Resource<?> object, Runnable create) {
        object.delete();
        object.waitUntilCondition(Objects::isNull, Waiting.LIMIT.toSeconds(), TimeUnit.SECONDS);
        create.run();
    }
}
