package io.hostplane.support.workload;

import io.fabric8.kubernetes.api.model.Toleration;
import io.hostplane.api.v1beta1.AvailabilityPolicy;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What the pods beside one control plane take from their cluster.
 *
 * @param operatorImage for every container but a pod's first
 * @param user whom they run as; empty where the management cluster assigns users
 */
public record WorkloadInputs(
        String namespace,
        PodOptions options,
        String releaseImage,
        String operatorImage,
        OptionalLong user,
        @Nullable AvailabilityPolicy availability,
        @Nullable Map<String, String> labels,
        @Nullable Map<String, String> nodeSelector,
        @Nullable List<Toleration> tolerations) {}
