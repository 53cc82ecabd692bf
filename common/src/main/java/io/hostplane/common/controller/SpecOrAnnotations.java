package io.hostplane.common.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.javaoperatorsdk.operator.processing.event.source.filter.OnUpdateFilter;
import java.util.Objects;

/**
 * For a controller that reads annotations or labels, which change no generation. Give it as the {@code onUpdateFilter}, with
 * {@code generationAwareEventProcessing = false}. A change of status alone still causes no reconcile.
 */
public final class SpecOrAnnotations implements OnUpdateFilter<HasMetadata> {
    @Override
    public boolean accept(HasMetadata after, HasMetadata before) {
        ObjectMeta now = after.getMetadata();
        ObjectMeta then = before.getMetadata();
        return !Objects.equals(now.getGeneration(), then.getGeneration())
                || !Objects.equals(now.getUid(), then.getUid())
                || !Objects.equals(now.getAnnotations(), then.getAnnotations())
                || !Objects.equals(now.getLabels(), then.getLabels())
                || !Objects.equals(now.getFinalizers(), then.getFinalizers())
                || !Objects.equals(now.getDeletionTimestamp(), then.getDeletionTimestamp());
    }
}
