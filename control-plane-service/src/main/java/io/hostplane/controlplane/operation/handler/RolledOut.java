package io.hostplane.controlplane.operation.handler;

import io.hostplane.api.v1beta1.Endpoint;
import io.hostplane.controlplane.secret.ControlPlaneSecrets;
import io.hostplane.controlplane.spec.Settings;

/**
 * What a reconcile has handed to the runtime.
 *
 * @param apiServer the address at which this service reaches the API server
 */
public record RolledOut(Settings settings, ControlPlaneSecrets secrets, Endpoint apiServer) {}
