package io.hostplane.common.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Informers that start and stop together. They keep retrying while the API server is unreachable or does not serve
 * their kind.
 */
public final class Informers {
    /**
     * A paged list takes little memory. It is also up to date, whereas a list from a lagging API server's cache may be
     * stale.
     */
    public static final long PAGE = 100;

    private final List<SharedIndexInformer<?>> all = new ArrayList<>();

    /** Adds an informer. The callback gets each object that is added, changed or deleted. */
    public <T extends HasMetadata> SharedIndexInformer<T> add(Informable<T> objects, Consumer<T> changed) {
        SharedIndexInformer<T> informer = lean(objects)
                .exceptionHandler((started, failure) -> true)
                .addEventHandler(new ResourceEventHandler<T>() {
                    @Override
                    public void onAdd(T object) {
                        changed.accept(object);
                    }

                    @Override
                    public void onUpdate(T before, T after) {
                        changed.accept(after);
                    }

                    @Override
                    public void onDelete(T object, boolean finalStateUnknown) {
                        changed.accept(object);
                    }
                });
        all.add(informer);
        return informer;
    }

    /** An informer that drops managed fields to save memory. The caller starts it. */
    static <T extends HasMetadata> SharedIndexInformer<T> lean(Informable<T> objects) {
        return objects.runnableInformer(0).itemStore(new BasicItemStore<T>(Cache::metaNamespaceKeyFunc) {
            @Override
            public T put(String key, T object) {
                object.getMetadata().setManagedFields(List.of());
                return super.put(key, object);
            }
        });
    }

    /** Does not wait for the first lists. */
    public void start() {
        all.forEach(SharedIndexInformer::start);
    }

    public void stop() {
        all.forEach(SharedIndexInformer::stop);
    }

    public boolean isRunning() {
        return all.stream().anyMatch(SharedIndexInformer::isRunning);
    }

    public boolean areSynced() {
        return all.stream().allMatch(SharedIndexInformer::hasSynced);
    }
}
