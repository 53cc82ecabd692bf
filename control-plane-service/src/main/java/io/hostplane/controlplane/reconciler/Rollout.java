package io.hostplane.controlplane.reconciler;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.api.value.KubernetesVersion;
import java.time.Instant;

/** What a pass handed to the runtime. */
record Rollout(KubernetesVersion version, Endpoint endpoint, Instant renewAt) {}
